package dev.tsubu.processor.internal.model;

import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/**
 * How generated code reaches a column's field.
 *
 * @param holder the record or class that is stored, which may have inherited the field
 * @param type the field's type as a member of {@code holder}
 * @param wildcards whether that type has a wildcard, and so is not the type that is read and written
 * @param lombokDefault whether Lombok has moved the field's initializer into a method
 */
public record Access(TypeElement holder, Route route, TypeMirror type, boolean wildcards, boolean lombokDefault) {
    public enum Route {
        /** The accessor of a record's component. */
        ACCESSOR,
        FIELD,
        HANDLE
    }
}
