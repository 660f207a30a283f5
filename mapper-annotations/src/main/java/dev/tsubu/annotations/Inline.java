package dev.tsubu.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Stores a record of one field as that field alone, wherever the record appears: as a column, a part of a key, a map's
 * key or an indexed value.
 *
 * <p>The field may have a {@link Convert}, and is never null. A column of the record's type can be.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Inline {}
