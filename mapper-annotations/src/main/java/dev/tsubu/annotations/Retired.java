package dev.tsubu.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lists the ids and names that a model, embedded type, enum or sealed type once used. Old rows may still hold them, so
 * using one again is a compile error.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Retired {
    /** The retired ids. */
    int[] value() default {};

    /** The retired names. */
    String[] names() default {};
}
