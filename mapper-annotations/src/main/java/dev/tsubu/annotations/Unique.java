package dev.tsubu.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets no two rows hold the same values in some columns, and generates a finder that returns the one row.
 *
 * <p>On a field, it covers that column. On the model, it covers {@link #columns} together. A row with null in any of them
 * is exempt. One of the columns may be a collection of up to 1,000 elements: no two rows then share an element.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.TYPE})
@Repeatable(Unique.List.class)
public @interface Unique {
    /**
     * On the model, the columns, each by its field's or its column's name. {@code "place.city"} is a field of an embedded
     * type.
     */
    String[] columns() default {};

    /** Whether texts that differ only in case count as the same, in every locale alike. */
    boolean ignoreCase() default false;

    /** The finder's name, which is not stored. The default is as in {@code findByTenantAndSlug}. */
    String finder() default "";

    /** Holds repeated annotations; the compiler writes it. */
    @Documented
    @Retention(RetentionPolicy.CLASS)
    @Target({ElementType.FIELD, ElementType.TYPE})
    @interface List {
        /** The annotations. */
        Unique[] value();
    }
}
