package dev.tsubu.processor.internal.read;

import dev.tsubu.annotations.Convert;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Subtype;
import dev.tsubu.annotations.Unique;
import dev.tsubu.internal.schema.StoredType.Scalar;
import dev.tsubu.processor.internal.check.Tag;
import dev.tsubu.processor.internal.model.Container;
import dev.tsubu.processor.internal.model.Conversion;
import dev.tsubu.processor.internal.model.Scalars;
import dev.tsubu.processor.internal.model.Slot;
import dev.tsubu.processor.internal.model.Slot.Presence;
import dev.tsubu.processor.internal.model.ValueType;
import dev.tsubu.spi.DateConverter;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/**
 * Reads the type of one column. A {@code path} is a class file's type path inside the field's type, or null inside
 * what a converter stores, where no nullness is declared.
 */
final class ColumnTypeReader {
    private static final ValueType INVALID = new ValueType.Invalid();

    private record Unsupported(TypeMirror type, String advice) {}

    private final VariableElement field;
    private final Site site;
    private final Nullness nullness;
    private final Consumer<TypeElement> reached;
    private final WrapperReader wrappers;
    private final List<Unsupported> unsupported = new ArrayList<>();
    // Whether the type being read stands as a key or an indexed value, for the advice if it cannot be stored.
    private boolean oneValue;
    private @Nullable ConverterDef converter;
    private boolean converted;

    /** Creates a reader that tells {@code reached} of each enum, embedded type and sealed type. */
    ColumnTypeReader(VariableElement field, Site site, Nullness nullness, Consumer<TypeElement> reached) {
        this(field, site, nullness, reached, new WrapperReader(site));
        oneValue = Stream.of(Key.class, Unique.class, Index.class).anyMatch(role -> field.getAnnotation(role) != null);
    }

    private ColumnTypeReader(
            VariableElement field,
            Site site,
            Nullness nullness,
            Consumer<TypeElement> reached,
            WrapperReader wrappers) {
        this.field = field;
        this.site = site;
        this.nullness = nullness;
        this.reached = reached;
        this.wrappers = wrappers;
    }

    /** Reads the column; one that is {@code presumedRequired}, as a key is, takes null only if it says so. */
    Slot read(TypeMirror type, boolean presumedRequired) {
        if (field.getAnnotation(Convert.class) != null) {
            converter = ConverterDef.read(field, site).orElse(null);
            if (converter == null) {
                return new Slot(INVALID, Presence.REQUIRED);
            }
        }
        Slot slot = slot(type, "");
        // A converter that fits nothing explains the types that it leaves unsupported.
        if (converter != null && !converted) {
            site.problems()
                    .add(
                            field,
                            Tag.BAD_CONVERTER,
                            "%s cannot use %s, which converts %s: the column holds no such type.",
                            converter.type(),
                            TypeAdvice.describe(converter.source()));
        } else {
            unsupported.forEach(this::reportUnsupported);
        }
        boolean unspecified = nullness.of(field, type, "") == Nullness.Declared.UNSPECIFIED;
        return presumedRequired && unspecified && slot.presence() == Presence.NULLABLE
                ? new Slot(slot.type(), Presence.REQUIRED)
                : slot;
    }

    private Slot slot(TypeMirror type, @Nullable String path) {
        TypeMirror bound = bound(type, path);
        if (bound != null) {
            return slot(bound, inside(path, "*"));
        }
        if (type.getKind().isPrimitive()) {
            return new Slot(value(site.types().boxedClass((PrimitiveType) type).asType(), path), Presence.PRIMITIVE);
        }
        List<? extends TypeMirror> optional = argumentsOf(type, Optional.class);
        if (optional.size() == 1 && !converts(type, path)) {
            return new Slot(value(optional.get(0), inside(path, "0;")), Presence.OPTIONAL);
        }
        ValueType value = value(type, path);
        boolean required = path != null
                && nullness.of(field, type, path) == Nullness.Declared.NON_NULL
                // "@Nullable byte[]" annotates the bytes, but can only be meant for the array.
                && !(type instanceof ArrayType array
                        && array.getComponentType().getKind().isPrimitive()
                        && nullness.of(field, array.getComponentType(), path + "[") == Nullness.Declared.NULLABLE);
        return new Slot(value, required ? Presence.REQUIRED : Presence.NULLABLE);
    }

    private ValueType value(TypeMirror type, @Nullable String path) {
        TypeMirror bound = bound(type, path);
        if (bound != null) {
            return value(bound, inside(path, "*"));
        }
        if (type.getKind() == TypeKind.ERROR) {
            site.problems().add(field, Tag.UNRESOLVED, "%s holds %s, which does not exist.", TypeAdvice.describe(type));
            converted = true;
            return INVALID;
        }
        if (converter != null && converts(type, path)) {
            converted = true;
            if (type instanceof DeclaredType declared) {
                site.requireVisible((TypeElement) declared.asElement(), field);
            }
            return through(converter);
        }
        if (type instanceof ArrayType array) {
            return array.getComponentType().getKind() == TypeKind.BYTE
                    ? new ValueType.Simple(Scalar.BYTES)
                    : new ValueType.Sequence(Container.ARRAY, true, slot(array.getComponentType(), inside(path, "[")));
        }
        return type instanceof DeclaredType declared ? declared(declared, path) : unsupported(type);
    }

    private ValueType declared(DeclaredType type, @Nullable String path) {
        TypeElement element = (TypeElement) type.asElement();
        String name = element.getQualifiedName().toString();
        for (Scalar scalar : Scalar.values()) {
            if (Scalars.javaType(scalar).getName().equals(name)) {
                return new ValueType.Simple(scalar);
            }
        }
        if (name.equals(Date.class.getName())) {
            return new ValueType.Converted(
                    new Conversion.ByConverter(site.typeOf(DateConverter.class)),
                    site.typeOf(Date.class).asType(),
                    new ValueType.Simple(Scalar.DATE));
        }
        if (WrapperReader.isWrapper(element)) {
            site.requireVisible(element, field);
            return wrappers.read(type, this::through, this::inlineField);
        }
        if (element.getKind() == ElementKind.ENUM) {
            return new ValueType.EnumOf(reach(element));
        }
        if (element.getAnnotation(Embeddable.class) != null || element.getAnnotation(Subtype.class) != null) {
            return SealedReader.isSealed(element)
                    ? new ValueType.SealedOf(reach(element))
                    : new ValueType.Embedded(reach(element));
        }
        return ContainerTypes.of(type)
                .map(container -> elements(container, type.getTypeArguments(), path))
                .orElseGet(() -> unsupported(type));
    }

    private ValueType elements(Container container, List<? extends TypeMirror> arguments, @Nullable String path) {
        boolean mutable = Site.owner(field).getKind() != ElementKind.RECORD;
        return container.isMap()
                ? new ValueType.MapOf(
                        container, mutable, mapKey(arguments.get(0), path), slot(arguments.get(1), inside(path, "1;")))
                : new ValueType.Sequence(container, mutable, slot(arguments.get(0), inside(path, "0;")));
    }

    /** Returns the T of {@code ? extends T}. Only a column's own type may have one, as only there is it cast away. */
    private @Nullable TypeMirror bound(TypeMirror type, @Nullable String path) {
        return type instanceof WildcardType wildcard && path != null && !wrappers.isInside()
                ? wildcard.getExtendsBound()
                : null;
    }

    private TypeElement reach(TypeElement type) {
        site.requireVisible(type, field);
        reached.accept(type);
        return type;
    }

    private ValueType through(ConverterDef def) {
        return new ValueType.Converted(new Conversion.ByConverter(def.type()), def.source(), value(def.target(), null));
    }

    private Slot inlineField(VariableElement component, TypeMirror type) {
        ColumnTypeReader reader = new ColumnTypeReader(component, site, nullness, reached, wrappers);
        reader.oneValue = oneValue;
        return reader.read(type, true);
    }

    private ValueType mapKey(TypeMirror type, @Nullable String path) {
        boolean outside = oneValue;
        oneValue = true;
        ValueType key = value(type, inside(path, "0;"));
        oneValue = outside;
        if (key.isValid() && (!key.isAtom() || key.isStoredAs(Scalar.BYTES))) {
            site.problems()
                    .add(
                            field,
                            Tag.UNSUPPORTED_TYPE,
                            "%s has a map whose keys are %s. Use text, a number, a UUID, a time or an enum, or @Convert"
                                    + " the keys to one.",
                            TypeAdvice.describe(type));
        }
        return key;
    }

    private ValueType unsupported(TypeMirror type) {
        unsupported.add(new Unsupported(type, TypeAdvice.of(type, oneValue)));
        return INVALID;
    }

    private void reportUnsupported(Unsupported found) {
        site.problems()
                .add(
                        field,
                        Tag.UNSUPPORTED_TYPE,
                        "%s holds %s, which cannot be stored. %s",
                        TypeAdvice.describe(found.type()),
                        found.advice());
    }

    private boolean converts(TypeMirror type, @Nullable String path) {
        return converter != null && path != null && site.types().isSameType(type, converter.source());
    }

    private static List<? extends TypeMirror> argumentsOf(TypeMirror type, Class<?> generic) {
        return type instanceof DeclaredType declared
                        && ((TypeElement) declared.asElement())
                                .getQualifiedName()
                                .contentEquals(generic.getName())
                ? declared.getTypeArguments()
                : List.of();
    }

    private static @Nullable String inside(@Nullable String path, String step) {
        return path == null ? null : path + step;
    }
}
