package dev.tsubu.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a record or class as a stored row. For a model {@code X} the processor generates {@code XTable}.
 *
 * <p>Every field that is neither static nor transient is a column, inherited fields included. At least one is a
 * {@link Key}. A class is stored by its fields: no getter or setter runs, and a column that a row lacks keeps the
 * field's initial value.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Model {
    /**
     * The model's name in keys, which matches {@code [A-Za-z0-9_.-]+}. The default is the class name in snake case.
     * Changing it orphans the stored rows.
     */
    String realName() default "";
}
