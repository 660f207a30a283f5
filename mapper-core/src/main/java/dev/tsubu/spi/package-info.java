/** What drivers implement and what generated code calls. Applications need none of it. */
@NullMarked
package dev.tsubu.spi;

import org.jspecify.annotations.NullMarked;
