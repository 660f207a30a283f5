/** The most used tags. An article keeps its own tags, and is found by an index on them. */
@NullMarked
package dev.tsubu.examples.web.tags;

import org.jspecify.annotations.NullMarked;
