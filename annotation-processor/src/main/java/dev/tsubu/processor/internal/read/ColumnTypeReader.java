package dev.tsubu.processor.internal.read;

import dev.tsubu.annotations.Convert;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.internal.schema.StoredType.Scalar;
import dev.tsubu.processor.internal.check.Tag;
import dev.tsubu.processor.internal.model.Conversion;
import dev.tsubu.processor.internal.model.Scalars;
import dev.tsubu.processor.internal.model.Slot;
import dev.tsubu.processor.internal.model.Slot.Presence;
import dev.tsubu.processor.internal.model.ValueType;
import dev.tsubu.processor.internal.model.ValueType.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Reads the type of one column. A {@code path} is a class file's type path inside the field's type, or null inside
 * what a converter stores, where no nullness is declared.
 */
final class ColumnTypeReader {
    private static final ValueType INVALID = new ValueType.Invalid();

    private final VariableElement field;
    private final Site site;
    private final Nullness nullness;
    private final Consumer<TypeElement> reached;
    private final List<TypeMirror> unsupported = new ArrayList<>();
    private @Nullable ConverterDef converter;
    private boolean converted;

    /** Creates a reader that tells {@code reached} of each enum and embedded type. */
    ColumnTypeReader(VariableElement field, Site site, Nullness nullness, Consumer<TypeElement> reached) {
        this.field = field;
        this.site = site;
        this.nullness = nullness;
        this.reached = reached;
    }

    /** Reads the column; one that is a {@code key} is required unless it is declared nullable. */
    Slot read(TypeMirror type, boolean key) {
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
                            describe(converter.source()));
        } else {
            unsupported.forEach(this::reportUnsupported);
        }
        boolean unspecified = nullness.of(field, type, "") == Nullness.Declared.UNSPECIFIED;
        return key && unspecified && slot.presence() == Presence.NULLABLE
                ? new Slot(slot.type(), Presence.REQUIRED)
                : slot;
    }

    private Slot slot(TypeMirror type, @Nullable String path) {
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
        if (type.getKind() == TypeKind.ERROR) {
            site.problems().add(field, Tag.UNRESOLVED, "%s holds %s, which does not exist.", describe(type));
            converted = true;
            return INVALID;
        }
        if (converter != null && converts(type, path)) {
            converted = true;
            if (type instanceof DeclaredType declared) {
                site.requireVisible((TypeElement) declared.asElement(), field);
            }
            return new ValueType.Converted(
                    new Conversion.ByConverter(converter.type()), converter.source(), value(converter.target(), null));
        }
        if (type instanceof ArrayType array) {
            return array.getComponentType().getKind() == TypeKind.BYTE
                    ? new ValueType.Simple(Scalar.BYTES)
                    : new ValueType.Sequence(Shape.ARRAY, slot(array.getComponentType(), inside(path, "[")));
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
        boolean isEnum = element.getKind() == ElementKind.ENUM;
        if (isEnum || element.getAnnotation(Embeddable.class) != null) {
            site.requireVisible(element, field);
            reached.accept(element);
            return isEnum ? new ValueType.EnumOf(element) : new ValueType.Embedded(element);
        }
        List<? extends TypeMirror> arguments = type.getTypeArguments();
        return switch (name + "/" + arguments.size()) {
            case "java.util.List/1" -> new ValueType.Sequence(Shape.LIST, slot(arguments.get(0), inside(path, "0;")));
            case "java.util.Set/1" -> new ValueType.Sequence(Shape.SET, slot(arguments.get(0), inside(path, "0;")));
            case "java.util.Map/2" ->
                new ValueType.MapOf(mapKey(arguments.get(0), path), slot(arguments.get(1), inside(path, "1;")));
            default -> unsupported(type);
        };
    }

    private ValueType mapKey(TypeMirror type, @Nullable String path) {
        ValueType key = value(type, inside(path, "0;"));
        if (!key.stored().equals(INVALID) && (!key.isAtom() || key.isStoredAs(Scalar.BYTES))) {
            site.problems()
                    .add(
                            field,
                            Tag.UNSUPPORTED_TYPE,
                            "%s has a map whose keys are %s. Use text, a number, a UUID, a time or an enum, or @Convert"
                                    + " the keys to one.",
                            describe(type));
        }
        return key;
    }

    private ValueType unsupported(TypeMirror type) {
        unsupported.add(type);
        return INVALID;
    }

    private void reportUnsupported(TypeMirror type) {
        site.problems()
                .add(field, Tag.UNSUPPORTED_TYPE, "%s holds %s, which cannot be stored. %s", describe(type), fix(type));
    }

    private static String fix(TypeMirror type) {
        if (type.getKind() == TypeKind.WILDCARD) {
            return "Name one type instead of the wildcard.";
        }
        if (!(type instanceof DeclaredType declared)) {
            return "Name a concrete type.";
        }
        TypeElement element = (TypeElement) declared.asElement();
        if (!element.getQualifiedName().toString().startsWith("java.")) {
            return "Mark that type @Embeddable, or @Convert the column.";
        }
        return element.getTypeParameters().isEmpty()
                ? "Use a supported type, or @Convert the column."
                : "Use List, Set, Map or one Optional, with type arguments, or @Convert the column.";
    }

    /** Names a type without its annotations, which JDKs print in different ways. */
    private static String describe(TypeMirror type) {
        return type.toString().replaceAll(" ?@[\\w.$]+(\\([^)]*\\))? ?", "");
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
