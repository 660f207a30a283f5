package dev.tsubu.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the enum constant, or the subtype of a sealed type, that an unrecognised one reads as. Without it, a row that
 * holds such a value fails to decode.
 *
 * <p>Such a subtype has no fields, and needs no {@link Subtype}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.TYPE})
public @interface UnknownValue {}
