package dev.tsubu.processor.internal.model;

import dev.tsubu.internal.schema.StoredType.Scalar;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** The type of a value that is not null. */
public sealed interface ValueType {
    /** Returns the type that is stored: this one, or what its converter gives. */
    default ValueType stored() {
        return this instanceof Converted converted ? converted.target() : this;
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

    record Simple(Scalar scalar) implements ValueType {}

    /** One of {@link ModelDef#enums()}. */
    record EnumOf(TypeElement type) implements ValueType {}

    /** One of {@link ModelDef#structs()}, by reference, since it may contain itself. */
    record Embedded(TypeElement type) implements ValueType {}

    record Sequence(Shape shape, Slot element) implements ValueType {}

    record MapOf(ValueType key, Slot value) implements ValueType {}

    /** A value of the reference type {@code source} that is stored as {@code target}. */
    record Converted(TypeElement converter, TypeMirror source, ValueType target) implements ValueType {}

    /** Stands in for a type that was reported as a mistake, so that checking can go on. */
    record Invalid() implements ValueType {}

    enum Shape {
        LIST,
        SET,
        ARRAY
    }
}
