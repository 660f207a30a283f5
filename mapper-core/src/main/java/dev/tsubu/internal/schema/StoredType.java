package dev.tsubu.internal.schema;

import org.jspecify.annotations.Nullable;

/** The type of a stored value. A box, an {@code Optional} or an inline record has the type of what it holds. */
public sealed interface StoredType {
    /** Calls the visitor's method for this kind of type. */
    <T extends @Nullable Object> T accept(Visitor<T> visitor);

    /** Has a method for each kind of type, so that a new kind is a compile error wherever it is not handled. */
    interface Visitor<T extends @Nullable Object> {
        T scalar(Scalar type);

        T list(ListOf type);

        T set(SetOf type);

        T map(MapOf type);

        T enumeration(EnumRef type);

        T struct(StructRef type);

        T sealed(SealedRef type);
    }

    /** A value with no parts. Switch on it in an expression without a default, which the compiler holds to all cases. */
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
        URI,
        YEAR,
        YEAR_MONTH,
        MONTH_DAY,
        OFFSET_TIME,
        PERIOD,
        ZONE_ID,
        ZONE_OFFSET,
        CURRENCY,
        LOCALE,
        /** Stored as an {@link #INSTANT} is, by a {@code Date}, which holds only whole milliseconds. */
        DATE;

        @Override
        public <T extends @Nullable Object> T accept(Visitor<T> visitor) {
            return visitor.scalar(this);
        }
    }

    /** A list or an array; {@code nullable} says whether an element may be nil. */
    record ListOf(StoredType element, boolean nullable) implements StoredType {
        @Override
        public <T extends @Nullable Object> T accept(Visitor<T> visitor) {
            return visitor.list(this);
        }
    }

    /** A set; {@code nullable} says whether an element may be nil. */
    record SetOf(StoredType element, boolean nullable) implements StoredType {
        @Override
        public <T extends @Nullable Object> T accept(Visitor<T> visitor) {
            return visitor.set(this);
        }
    }

    /** A map; {@code nullable} says whether a value may be nil. */
    record MapOf(StoredType key, StoredType value, boolean nullable) implements StoredType {
        @Override
        public <T extends @Nullable Object> T accept(Visitor<T> visitor) {
            return visitor.map(this);
        }
    }

    /** One of {@link ModelDescriptor#enums()}. */
    record EnumRef(String name) implements StoredType {
        @Override
        public <T extends @Nullable Object> T accept(Visitor<T> visitor) {
            return visitor.enumeration(this);
        }
    }

    /** One of {@link ModelDescriptor#structs()}. */
    record StructRef(String name) implements StoredType {
        @Override
        public <T extends @Nullable Object> T accept(Visitor<T> visitor) {
            return visitor.struct(this);
        }
    }

    /** One of {@link ModelDescriptor#sealedTypes()}: an array of a subtype's id and its map of columns. */
    record SealedRef(String name) implements StoredType {
        @Override
        public <T extends @Nullable Object> T accept(Visitor<T> visitor) {
            return visitor.sealed(this);
        }
    }
}
