package dev.tsubu.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the {@code Instant} column that says when its row expires.
 *
 * <p>Null means never, and a time in the past removes the row. With {@link Ttl}, the earlier of the two wins.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface ExpiresAt {}
