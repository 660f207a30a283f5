/** Tables that run unattended while their rows come and go. */
@NullMarked
package dev.tsubu.bench.soak;

import org.jspecify.annotations.NullMarked;
