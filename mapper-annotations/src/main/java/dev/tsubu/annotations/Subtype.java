package dev.tsubu.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a subtype of a sealed {@link Embeddable} its id. A value is stored as an array of that id and the subtype's map
 * of columns. The subtype needs no {@code @Embeddable} of its own, and may contain its parent.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Subtype {
    /** The id: 1 or more, and never used by another subtype of the same sealed type, now or earlier. */
    int value();
}
