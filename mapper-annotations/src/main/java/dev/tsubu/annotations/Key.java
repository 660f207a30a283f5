package dev.tsubu.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a key column, which is never null. It holds text, an integer, a boolean, a UUID, an enum, an instant, a local
 * date or time, a currency, a locale or a zone; or a type that is stored as one of these.
 *
 * <p>Several make a composite key in declaration order, which is the generated record {@code XTable.Key}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface Key {}
