package dev.tsubu.processor.internal.read;

import dev.tsubu.annotations.Convert;
import dev.tsubu.annotations.Converter;
import dev.tsubu.processor.internal.check.Tag;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** The class that a {@code @Convert} names, with the two types that it converts between. */
record ConverterDef(TypeElement type, TypeMirror source, TypeMirror target) {
    /** Reads the converter of a field or a type that has one, or reports why it cannot be used. */
    static Optional<ConverterDef> read(Element owner, Site site) {
        Object value = Annotations.written(owner, Convert.class, "value").orElse(null);
        if (!(value instanceof DeclaredType named) || named.getKind() == TypeKind.ERROR) {
            site.problems().add(owner, Tag.UNRESOLVED, "%s names a converter that does not exist.");
            return Optional.empty();
        }
        TypeElement type = (TypeElement) named.asElement();
        site.requireVisible(type, owner);
        Optional<ConverterDef> converter = converterAbove(named, site)
                .map(DeclaredType::getTypeArguments)
                .filter(arguments -> arguments.size() == 2 && Site.isPlainClass(type) && canCreate(type, site))
                .map(arguments -> new ConverterDef(type, arguments.get(0), arguments.get(1)));
        if (converter.isEmpty()) {
            site.problems()
                    .add(
                            owner,
                            Tag.BAD_CONVERTER,
                            "%s cannot use %s. A converter is a concrete class with no type parameters that implements"
                                    + " Converter<A, B>, and has a visible constructor without parameters.",
                            type);
        } else if (!exists(converter.get().source())) {
            site.problems().add(owner, Tag.UNRESOLVED, "%s uses %s, which converts a type that does not exist.", type);
            return Optional.empty();
        }
        return converter;
    }

    /** The compiler takes a type that is not generated yet for the same as any other, so it would fit every column. */
    private static boolean exists(TypeMirror type) {
        if (type instanceof ArrayType array) {
            return exists(array.getComponentType());
        }
        return type.getKind() != TypeKind.ERROR
                && (!(type instanceof DeclaredType declared)
                        || declared.getTypeArguments().stream().allMatch(ConverterDef::exists));
    }

    private static boolean canCreate(TypeElement type, Site site) {
        return ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                .anyMatch(constructor -> constructor.getParameters().isEmpty()
                        && site.canSee(constructor)
                        && site.throwsOnlyUnchecked(constructor));
    }

    private static Optional<DeclaredType> converterAbove(DeclaredType type, Site site) {
        if (((TypeElement) type.asElement()).getQualifiedName().contentEquals(Converter.class.getName())) {
            return Optional.of(type);
        }
        return site.types().directSupertypes(type).stream()
                .flatMap(parent -> converterAbove((DeclaredType) parent, site).stream())
                .findFirst();
    }
}
