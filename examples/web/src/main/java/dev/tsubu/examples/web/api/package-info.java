/** What all endpoints share: reading and checking input, and the shape of errors. */
@NullMarked
package dev.tsubu.examples.web.api;

import org.jspecify.annotations.NullMarked;
