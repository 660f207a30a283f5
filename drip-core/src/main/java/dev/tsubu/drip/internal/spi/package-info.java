/** What the backends of Drip implement and share. Not API: it may change in any release. */
@NullMarked
package dev.tsubu.drip.internal.spi;

import org.jspecify.annotations.NullMarked;
