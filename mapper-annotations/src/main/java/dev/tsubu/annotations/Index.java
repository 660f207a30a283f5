package dev.tsubu.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Generates a finder that returns the rows with a given value in this column, in order. Null is not indexed. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface Index {
    /**
     * The column that sorts the rows, by its field's or its column's name: a number, text, a time or a date. The default
     * sorts by key.
     */
    String orderBy() default "";
}
