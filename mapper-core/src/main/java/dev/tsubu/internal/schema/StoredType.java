package dev.tsubu.internal.schema;

/** The type of a stored value. A box or an {@code Optional} has the type of what it holds. */
public sealed interface StoredType {
    /** A value with no parts. */
    enum Scalar implements StoredType {
        BOOLEAN,
        BYTE,
        SHORT,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        CHAR,
        STRING,
        BYTES,
        UUID,
        INSTANT,
        BIG_DECIMAL,
        BIG_INTEGER,
        DURATION,
        LOCAL_DATE,
        LOCAL_TIME,
        LOCAL_DATE_TIME,
        OFFSET_DATE_TIME,
        ZONED_DATE_TIME,
        URI
    }

    /** A list or an array; {@code nullable} says whether an element may be nil. */
    record ListOf(StoredType element, boolean nullable) implements StoredType {}

    /** A set; {@code nullable} says whether an element may be nil. */
    record SetOf(StoredType element, boolean nullable) implements StoredType {}

    /** A map; {@code nullable} says whether a value may be nil. */
    record MapOf(StoredType key, StoredType value, boolean nullable) implements StoredType {}

    /** One of {@link ModelDescriptor#enums()}. */
    record EnumRef(String name) implements StoredType {}

    /** One of {@link ModelDescriptor#structs()}. */
    record StructRef(String name) implements StoredType {}
}
