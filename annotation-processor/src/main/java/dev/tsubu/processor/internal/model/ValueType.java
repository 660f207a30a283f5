package dev.tsubu.processor.internal.model;

import dev.tsubu.internal.schema.StoredType.Scalar;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** The type of a value that is not null. */
public sealed interface ValueType {
    /** Calls the visitor's method for this kind of type, which must not be {@link Invalid}. */
    <T> T accept(Visitor<T> visitor);

    /** Has a method for each kind of type, so that a new kind is a compile error wherever it is not handled. */
    interface Visitor<T> {
        T simple(Simple type);

        T enumeration(EnumOf type);

        T embedded(Embedded type);

        T sealed(SealedOf type);

        T sequence(Sequence type);

        T map(MapOf type);

        T converted(Converted type);
    }

    /** Returns the type that is stored: this one, or what its conversions end in. */
    default ValueType stored() {
        return this instanceof Converted converted ? converted.target().stored() : this;
    }

    /** Returns whether what is stored is one of these scalars. */
    default boolean isStoredAs(Scalar... scalars) {
        for (Scalar scalar : scalars) {
            if (stored().equals(new Simple(scalar))) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether what is stored is a scalar or an enum. */
    default boolean isAtom() {
        return stored() instanceof Simple || stored() instanceof EnumOf;
    }

    /** Returns whether what is stored is a type, and not a mistake that has been reported. */
    default boolean isValid() {
        return !(stored() instanceof Invalid);
    }

    record Simple(Scalar scalar) implements ValueType {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.simple(this);
        }
    }

    /** One of {@link ModelDef#enums()}. */
    record EnumOf(TypeElement type) implements ValueType {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.enumeration(this);
        }
    }

    /** One of {@link ModelDef#structs()}, by reference, since it may contain itself. */
    record Embedded(TypeElement type) implements ValueType {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.embedded(this);
        }
    }

    /** One of {@link ModelDef#sealedTypes()}. */
    record SealedOf(TypeElement type) implements ValueType {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.sealed(this);
        }
    }

    /** A collection, map or array. */
    sealed interface Elements extends ValueType {
        Container container();

        /** Returns whether it is read for a class, which may change it, and not for a record. */
        boolean mutable();

        /** Returns the same elements in a plain collection or map, which takes them in any order. */
        Elements unsorted();
    }

    record Sequence(Container container, boolean mutable, Slot element) implements Elements {
        @Override
        public Sequence unsorted() {
            return new Sequence(Container.COLLECTION, mutable, element);
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.sequence(this);
        }
    }

    record MapOf(Container container, boolean mutable, ValueType key, Slot value) implements Elements {
        @Override
        public MapOf unsorted() {
            return new MapOf(Container.MAP, mutable, key, value);
        }

        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.map(this);
        }
    }

    /** A value of the reference type {@code source} that is stored as {@code target}. */
    record Converted(Conversion conversion, TypeMirror source, ValueType target) implements ValueType {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            return visitor.converted(this);
        }
    }

    /** Stands in for a type that was reported as a mistake, so that checking can go on. */
    record Invalid() implements ValueType {
        @Override
        public <T> T accept(Visitor<T> visitor) {
            throw new IllegalStateException("A type that was reported as a mistake has no code and no stored form");
        }
    }
}
