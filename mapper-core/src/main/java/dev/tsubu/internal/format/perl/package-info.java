/** The rows of Perl's Data::Model. No other package knows Perl. Not API. */
@NullMarked
package dev.tsubu.internal.format.perl;

import org.jspecify.annotations.NullMarked;
