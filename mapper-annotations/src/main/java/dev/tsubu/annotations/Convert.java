package dev.tsubu.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Stores a column as another type.
 *
 * <p>The converter may take the column's own type, or a type inside it, such as the element of a list.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface Convert {
    /** A class with a constructor that takes no arguments, visible from the model's package. */
    Class<? extends Converter<?, ?>> value();
}
