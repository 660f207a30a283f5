package dev.tsubu.processor.internal.read;

import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Says what to do about a type that cannot be stored, so that following the advice leads to no second error. */
final class TypeAdvice {
    private TypeAdvice() {}

    /** Returns the advice; a type that stands as a key or an indexed value has to be stored as {@code oneValue}. */
    static String of(TypeMirror type, boolean oneValue) {
        if (type.getKind() == TypeKind.WILDCARD) {
            return "Name one type instead of the wildcard.";
        }
        if (!(type instanceof DeclaredType declared)) {
            return "Name a concrete type.";
        }
        TypeElement element = (TypeElement) declared.asElement();
        if (element.getQualifiedName().toString().startsWith("java.")) {
            return element.getTypeParameters().isEmpty()
                    ? "Use a supported type, or @Convert the column."
                    : "Use List, Set, Map or one Optional, with type arguments, or @Convert the column.";
        }
        return ofUsersType(element, oneValue);
    }

    /** Names a type without its annotations, which JDKs print in different ways. */
    static String describe(TypeMirror type) {
        return type.toString().replaceAll(" ?@[\\w.$]+(\\([^)]*\\))? ?", "");
    }

    private static String ofUsersType(TypeElement type, boolean oneValue) {
        boolean generic = !type.getTypeParameters().isEmpty();
        if (type.getKind() == ElementKind.RECORD && type.getRecordComponents().size() == 1) {
            return "Mark that type @Inline, to store it as its one field"
                    + (oneValue || generic ? "." : ", or @Embeddable, to let it gain more.");
        }
        if (oneValue) {
            return "Store it as text or an integer, with @Convert on that type or on the column.";
        }
        if (generic) {
            return "It has type parameters, so @Convert the column.";
        }
        if (SealedReader.isSealed(type)) {
            return "Mark that type @Embeddable, and give each of its subtypes an id with @Subtype.";
        }
        return type.getModifiers().contains(Modifier.ABSTRACT)
                ? "Make that type sealed and @Embeddable, and give each of its subtypes an id with @Subtype."
                : "Mark that type @Embeddable, or @Convert the column.";
    }
}
