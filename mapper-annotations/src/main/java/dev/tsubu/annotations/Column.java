package dev.tsubu.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sets what stands for a column, or an enum constant, in a stored row.
 *
 * <p>Without it a column is stored under its field's name in snake case, and a constant under its own name.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface Column {
    /** An id of 1 or more to store instead of the name. An id up to 127 costs one byte. */
    int rename() default 0;

    /** The name to use instead of the one that follows from the Java name. */
    String name() default "";
}
