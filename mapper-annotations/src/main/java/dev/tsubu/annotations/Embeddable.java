package dev.tsubu.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets a record or class be the type of a column. It is stored as a nested map, under the rules for a model's columns.
 *
 * <p>On a sealed interface or a sealed abstract class, it lets a column hold any {@link Subtype}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Embeddable {}
