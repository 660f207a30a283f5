/** A blogging service with the RealWorld API, on Spring Boot. Each feature has a package. */
@NullMarked
package dev.tsubu.examples.web;

import org.jspecify.annotations.NullMarked;
