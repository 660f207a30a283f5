/** Spring Boot auto-configuration: a mapper from the property {@code tsubu.url}, with its tables, a cache, health and metrics. */
@NullMarked
package dev.tsubu.spring;

import org.jspecify.annotations.NullMarked;
