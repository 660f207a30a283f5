package dev.tsubu.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a {@code long} or {@code int} field, boxed or not, that makes {@code put} throw {@code ConflictException} when
 * the row has changed since it was read.
 *
 * <p>The value is opaque, and 0 or null means a new row. The field is not a column, and takes no other annotation.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface Version {}
