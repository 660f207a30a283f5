/** Tables beside Spring Data Redis repositories. */
@NullMarked
package dev.tsubu.bench.spring;

import org.jspecify.annotations.NullMarked;
