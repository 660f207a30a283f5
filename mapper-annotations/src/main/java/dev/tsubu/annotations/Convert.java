package dev.tsubu.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Stores a column as another type. On a type, it does so wherever that type appears.
 *
 * <p>A column's converter may take the column's own type, or a type inside it, such as the element of a list. It takes
 * the place of that type's own converter.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.TYPE})
public @interface Convert {
    /** A class with a constructor that takes no arguments, visible from the model's package. */
    Class<? extends Converter<?, ?>> value();
}
