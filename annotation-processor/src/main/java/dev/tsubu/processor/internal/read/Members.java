package dev.tsubu.processor.internal.read;

import dev.tsubu.processor.internal.check.Tag;
import dev.tsubu.processor.internal.model.Access;
import dev.tsubu.processor.internal.model.Creation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Finds how generated code reaches the fields of a record or class, and how it makes an instance. */
final class Members {
    private final TypeElement type;
    private final Site site;

    Members(TypeElement type, Site site) {
        this.type = type;
        this.site = site;
    }

    /** Returns a member's type, with the type arguments that this class gives its superclasses. */
    TypeMirror typeOf(Element member) {
        return site.types().asMemberOf((DeclaredType) type.asType(), member);
    }

    Access access(VariableElement field) {
        // kapt gives every val of a primitive type a constant, which the real class lacks.
        if (field.getConstantValue() != null && !isKotlin(Site.owner(field))) {
            site.problems()
                    .add(
                            field,
                            Tag.CONSTANT_FIELD,
                            "%s is a constant, so its class would never see a stored value. Make it static, or remove"
                                    + " final.");
        }
        Access.Route route = type.getKind() == ElementKind.RECORD
                ? Access.Route.ACCESSOR
                : canName(field) ? Access.Route.FIELD : Access.Route.HANDLE;
        boolean lombokDefault = ElementFilter.methodsIn(Site.owner(field).getEnclosedElements()).stream()
                .anyMatch(method -> method.getSimpleName().contentEquals("$default$" + field.getSimpleName()));
        return new Access(type, route, typeOf(field), hasWildcard(typeOf(field)), lombokDefault);
    }

    /** An inherited field may be hidden by one that is not stored, or be cut off by a class in another package. */
    private boolean canName(VariableElement field) {
        TypeElement owner = type;
        while (!owner.equals(Site.owner(field))) {
            boolean hidden = ElementFilter.fieldsIn(owner.getEnclosedElements()).stream()
                    .anyMatch(other -> other.getSimpleName().equals(field.getSimpleName()));
            if (hidden || !field.getModifiers().contains(Modifier.PUBLIC)) {
                return false;
            }
            owner = (TypeElement) site.types().asElement(owner.getSuperclass());
        }
        return site.canSee(field);
    }

    private static boolean hasWildcard(TypeMirror type) {
        if (type instanceof ArrayType array) {
            return hasWildcard(array.getComponentType());
        }
        return type.getKind() == TypeKind.WILDCARD
                || (type instanceof DeclaredType declared
                        && declared.getTypeArguments().stream().anyMatch(Members::hasWildcard));
    }

    private static boolean isKotlin(Element type) {
        return Annotations.namesOn(type).anyMatch("kotlin.Metadata"::equals);
    }

    /** Chooses the constructor without parameters, unless another takes a final field that cannot be filled. */
    Creation creation(List<VariableElement> fields) {
        Creation canonical = new Creation(new Creation.Constructor(fields, List.of(), true), null, false);
        if (type.getKind() == ElementKind.RECORD || !Site.isPlainClass(type)) {
            return canonical;
        }
        List<Creation.Constructor> usable = ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                .flatMap(constructor -> match(constructor, fields).stream())
                .toList();
        if (usable.isEmpty()) {
            site.problems()
                    .add(
                            type,
                            Tag.NO_CONSTRUCTOR,
                            "%s cannot be created by the generated table. Add a constructor without parameters, which"
                                    + " may be private, or one whose parameters are named after fields.");
            return canonical;
        }
        Comparator<Creation.Constructor> byLength =
                Comparator.comparingInt(constructor -> constructor.fields().size());
        Creation.Constructor shortest = usable.stream().min(byLength).orElseThrow();
        if (shortest.fields().isEmpty()
                && usable.stream().flatMap(other -> other.fields().stream()).noneMatch(this::needsAConstructor)) {
            return new Creation(shortest, null, false);
        }
        Creation.Constructor chosen = usable.stream()
                .max(Comparator.comparingLong(Members::finalFields)
                        .thenComparing(Creation.Constructor::callable)
                        .thenComparing(byLength))
                .orElseThrow();
        return new Creation(chosen, shortest.equals(chosen) ? null : shortest, isKotlin(type));
    }

    private boolean needsAConstructor(VariableElement field) {
        return isFinal(field) && ContainerTypes.of(typeOf(field)).isEmpty();
    }

    private static long finalFields(Creation.Constructor constructor) {
        return constructor.fields().stream().filter(Members::isFinal).count();
    }

    private static boolean isFinal(VariableElement field) {
        return field.getModifiers().contains(Modifier.FINAL);
    }

    /** Pairs parameters with fields by name, else by a type that only one field has, never by position alone. */
    private Optional<Creation.Constructor> match(ExecutableElement constructor, List<VariableElement> fields) {
        List<? extends TypeMirror> parameterTypes = ((ExecutableType) typeOf(constructor)).getParameterTypes();
        List<VariableElement> matched = new ArrayList<>();
        for (VariableElement parameter : constructor.getParameters()) {
            List<VariableElement> fitting = fields.stream()
                    .filter(field -> fits(typeOf(field), parameterTypes.get(matched.size())))
                    .toList();
            Optional<VariableElement> field = fitting.stream()
                    .filter(candidate -> candidate.getSimpleName().equals(parameter.getSimpleName()))
                    .findFirst()
                    .or(() -> fitting.size() == 1 && constructor.getParameters().size() == fields.size()
                            ? Optional.of(fitting.get(0))
                            : Optional.empty());
            if (field.isEmpty() || matched.contains(field.get())) {
                return Optional.empty();
            }
            matched.add(field.get());
        }
        return Optional.of(new Creation.Constructor(
                List.copyOf(matched),
                parameterTypes.stream().map(site.types()::erasure).toList(),
                site.canSee(constructor) && site.throwsOnlyUnchecked(constructor)));
    }

    /** Returns whether a value passes from one type to the other with no boxing or widening, which could lose it. */
    private boolean fits(TypeMirror from, TypeMirror to) {
        if (from.getKind() == TypeKind.ERROR || to.getKind() == TypeKind.ERROR) {
            return true;
        }
        return from.getKind() == to.getKind() && site.types().isAssignable(from, to);
    }
}
