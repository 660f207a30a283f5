/** Comments on articles. */
@NullMarked
package dev.tsubu.examples.web.comments;

import org.jspecify.annotations.NullMarked;
