/** A web service on Spring Boot: accounts with a unique email, and logins that expire when unused. */
@NullMarked
package dev.tsubu.examples.web;

import org.jspecify.annotations.NullMarked;
