package dev.tsubu.processor.internal.read;

import dev.tsubu.processor.internal.check.Problems;
import dev.tsubu.processor.internal.check.Tag;
import java.util.Objects;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** The package that a table is generated in, and what code there may use. */
record Site(Elements elements, Types types, PackageElement home, Problems problems) {
    /** Returns whether {@code test} holds for a type and for each one around it. */
    static boolean allAround(TypeElement type, Predicate<Element> test) {
        return test.test(type)
                && (!(type.getEnclosingElement() instanceof TypeElement outer) || allAround(outer, test));
    }

    /** Returns the type that declares a field. */
    static TypeElement owner(VariableElement field) {
        return (TypeElement) Objects.requireNonNull(field.getEnclosingElement());
    }

    boolean canSee(Element member) {
        return member.getModifiers().contains(Modifier.PUBLIC)
                || (!member.getModifiers().contains(Modifier.PRIVATE)
                        && elements.getPackageOf(member).equals(home));
    }

    /** Reports at {@code user} if the table could not name {@code type}. */
    void requireVisible(TypeElement type, Element user) {
        if (!allAround(type, this::canSee)) {
            problems.add(
                    user,
                    Tag.INACCESSIBLE,
                    "%s cannot be stored, because the generated table cannot see %s. Make it public, or"
                            + " package-private in the model's package.",
                    type);
        }
    }

    /** Returns whether {@code new} makes one, with no outer instance and no type argument. */
    static boolean isPlainClass(TypeElement type) {
        return type.getKind().isClass()
                && type.getKind() != ElementKind.ENUM
                && type.getTypeParameters().isEmpty()
                && !type.getModifiers().contains(Modifier.ABSTRACT)
                && (type.getNestingKind() == NestingKind.TOP_LEVEL
                        || type.getModifiers().contains(Modifier.STATIC));
    }

    boolean throwsOnlyUnchecked(ExecutableElement method) {
        return method.getThrownTypes().stream()
                .allMatch(thrown ->
                        types.isSubtype(thrown, typeOf(RuntimeException.class).asType())
                                || types.isSubtype(thrown, typeOf(Error.class).asType()));
    }

    TypeElement typeOf(Class<?> type) {
        return elements.getTypeElement(type.getName());
    }
}
