/** The harness: it runs suites, alternates the contenders of each comparison, and records the results. */
@NullMarked
package dev.tsubu.bench;

import org.jspecify.annotations.NullMarked;
