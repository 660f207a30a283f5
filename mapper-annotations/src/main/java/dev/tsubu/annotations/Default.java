package dev.tsubu.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives the value of a column that a stored row lacks.
 *
 * <p>A null in such a column is written out even under {@link IgnoreNull}, so that it reads back as null.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface Default {
    /**
     * The stored value as text, checked at compile time: a number, {@code true} or {@code false}, text, the Java name of
     * an enum constant, what a type's {@code toString()} gives, hex for {@code byte[]}, <code>[]</code> for an empty
     * list, set or array, or <code>{}</code> for an empty map.
     */
    String value();
}
