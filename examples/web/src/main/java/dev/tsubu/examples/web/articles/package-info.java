/** Articles, their favourites, and the lists and the feed that show them. */
@NullMarked
package dev.tsubu.examples.web.articles;

import org.jspecify.annotations.NullMarked;
