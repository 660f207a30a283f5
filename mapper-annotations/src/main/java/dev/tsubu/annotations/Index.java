package dev.tsubu.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Generates a finder that returns, in order, the rows with given values in some columns.
 *
 * <p>On a field, it matches that column. On the model, it matches {@link #columns}; with none, it orders the whole table.
 * A row with null in a matched column is not in the index. One of the columns may be a collection of up to 1,000
 * elements: the finder then takes one element.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.TYPE})
@Repeatable(Index.List.class)
public @interface Index {
    /**
     * On the model, the columns to match, each by its field's or its column's name. {@code "place.city"} is a field of an
     * embedded type.
     */
    String[] columns() default {};

    /**
     * The column that sorts the rows, named as in {@link #columns}: a number, text, a time or a date. The default sorts
     * by key.
     */
    String orderBy() default "";

    /**
     * The finder's name, which is not stored. The default is as in {@code findByAuthorAndState}, and for the whole table
     * as in {@code orderedByAt} or {@code orderedByKey}.
     */
    String finder() default "";

    /** Holds repeated annotations; the compiler writes it. */
    @Documented
    @Retention(RetentionPolicy.CLASS)
    @Target({ElementType.FIELD, ElementType.TYPE})
    @interface List {
        /** The annotations. */
        Index[] value();
    }
}
