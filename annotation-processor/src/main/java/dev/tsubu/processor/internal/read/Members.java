package dev.tsubu.processor.internal.read;

import dev.tsubu.processor.internal.check.Tag;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Finds how generated code gets the fields of a record or class, and how it makes an instance. */
final class Members {
    private final TypeElement type;
    private final Site site;
    private final List<ExecutableElement> methods;

    Members(TypeElement type, Site site) {
        this.type = type;
        this.site = site;
        TypeElement object = site.elements().getTypeElement(Object.class.getName());
        methods = ElementFilter.methodsIn(site.elements().getAllMembers(type)).stream()
                .filter(method -> site.canSee(method) && !method.getModifiers().contains(Modifier.STATIC))
                // Object's wait(long) and hashCode() only look like accessors.
                .filter(method -> !object.equals(method.getEnclosingElement()))
                .toList();
    }

    /** Returns a field's type, with the type arguments that this class gives its superclasses. */
    TypeMirror typeOf(Element member) {
        return site.types().asMemberOf((DeclaredType) type.asType(), member);
    }

    /** Returns the method, else the field itself, that gives a field's value. */
    Element getter(VariableElement field) {
        String name = field.getSimpleName().toString();
        Stream<String> names = type.getKind() == ElementKind.RECORD
                ? Stream.of(name)
                : Stream.of("get" + capitalized(name), "is" + capitalized(name), "get" + name, name);
        Optional<Element> getter = method(
                names,
                method -> method.getParameters().isEmpty()
                        && site.throwsOnlyUnchecked(method)
                        && fits(((ExecutableType) typeOf(method)).getReturnType(), typeOf(field)));
        if (getter.isEmpty() && !site.canSee(field)) {
            site.problems()
                    .add(
                            field,
                            Tag.NO_ACCESSOR,
                            "%s cannot be read by the generated table. Add get%s() or %s(), returning its type, or make"
                                    + " the field transient.",
                            capitalized(name),
                            name);
        }
        return getter.orElse(field);
    }

    /** Returns the method, else the field itself, that takes a field's value. */
    Optional<Element> setter(VariableElement field) {
        String name = field.getSimpleName().toString();
        // By the bean rules, the setter of a boolean isOpen is setOpen.
        String property = name.replaceFirst("^is(?=\\p{Lu})", "");
        return method(
                        Stream.of("set" + capitalized(name), "set" + capitalized(property), "set" + name, name),
                        method -> method.getParameters().size() == 1 && accepts(method, 0, field))
                .or(() -> Optional.<Element>of(field).filter(site::canSee))
                // A method that seems to set a final field can only be making a copy.
                .filter(setter -> !field.getModifiers().contains(Modifier.FINAL));
    }

    /** Returns the field for each parameter of the longest constructor that leaves only settable fields. */
    List<VariableElement> constructorFields(List<VariableElement> fields) {
        if (type.getKind() == ElementKind.RECORD) {
            return fields;
        }
        Optional<List<VariableElement>> best = ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                .filter(site::canSee)
                .flatMap(constructor -> match(constructor, fields).stream())
                .filter(passed -> fields.stream()
                        .allMatch(
                                field -> passed.contains(field) || setter(field).isPresent()))
                .max(Comparator.comparingInt(List::size));
        if (best.isEmpty()) {
            site.problems()
                    .add(
                            type,
                            Tag.NO_CONSTRUCTOR,
                            "%s cannot be created by the generated table. Add a constructor whose parameters are named"
                                    + " after its fields, or one without parameters and a setter for each field.");
        }
        return best.orElse(fields);
    }

    /** Pairs parameters with fields by name, else by a type that only one field has, never by position alone. */
    private Optional<List<VariableElement>> match(ExecutableElement constructor, List<VariableElement> fields) {
        List<VariableElement> matched = new ArrayList<>();
        for (VariableElement parameter : constructor.getParameters()) {
            List<VariableElement> fitting = fields.stream()
                    .filter(field -> accepts(constructor, matched.size(), field))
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
        return Optional.of(matched);
    }

    private boolean accepts(ExecutableElement method, int parameter, VariableElement field) {
        return fits(
                typeOf(field),
                ((ExecutableType) typeOf(method)).getParameterTypes().get(parameter));
    }

    /** Returns whether a value passes from one type to the other with no boxing or widening, which could lose it. */
    private boolean fits(TypeMirror from, TypeMirror to) {
        if (from.getKind() == TypeKind.ERROR || to.getKind() == TypeKind.ERROR) {
            return true;
        }
        return from.getKind() == to.getKind() && site.types().isAssignable(from, to);
    }

    private Optional<Element> method(Stream<String> names, Predicate<ExecutableElement> suitable) {
        return names.<Element>flatMap(name -> methods.stream()
                        .filter(method -> method.getSimpleName().contentEquals(name))
                        .filter(suitable))
                .findFirst();
    }

    private static String capitalized(String name) {
        return name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
    }
}
