/** Spring Boot auto-configuration: a mapper from the property {@code tsubu.url}, with health and metrics. */
@NullMarked
package dev.tsubu.spring;

import org.jspecify.annotations.NullMarked;
