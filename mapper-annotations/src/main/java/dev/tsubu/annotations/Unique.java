package dev.tsubu.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets no two rows hold the same value in this column, and generates a finder that returns the one row. Null is not
 * indexed.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface Unique {
    /** Whether texts that differ only in case count as the same, in every locale alike. */
    boolean ignoreCase() default false;
}
