package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.tsubu.processor.internal.model.Container;
import dev.tsubu.processor.internal.model.Scalars;
import dev.tsubu.processor.internal.model.Slot;
import dev.tsubu.processor.internal.model.ValueType;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Spells a model's types in Java. */
final class JavaTypes {
    private JavaTypes() {}

    /** Returns a reference type. */
    static TypeName of(ValueType type) {
        return of(type, JavaTypes::declared);
    }

    /** Returns the type of a slot as the user declared it. */
    static TypeName declared(Slot slot) {
        return wrap(of(slot.type()), slot);
    }

    /** Returns the type of a slot's value, out of any {@code Optional}. */
    static TypeName unwrapped(Slot slot) {
        return slot.presence() == Slot.Presence.OPTIONAL ? of(slot.type()) : declared(slot);
    }

    /** Returns the declared type with its nullness, for a signature that users see. */
    static TypeName annotated(Slot slot) {
        TypeName type = wrap(of(slot.type(), JavaTypes::annotated), slot);
        return slot.presence() == Slot.Presence.NULLABLE ? nullable(type) : type;
    }

    static TypeName nullable(TypeName type) {
        return type.annotated(AnnotationSpec.builder(Nullable.class).build());
    }

    static TypeName erased(TypeName type) {
        if (type instanceof ArrayTypeName array) {
            return ArrayTypeName.of(erased(array.componentType()));
        }
        return type instanceof ParameterizedTypeName generic ? generic.rawType() : type;
    }

    static TypeName generic(Class<?> raw, TypeName... arguments) {
        return ParameterizedTypeName.get(ClassName.get(raw), arguments);
    }

    private static TypeName wrap(TypeName value, Slot slot) {
        return switch (slot.presence()) {
            case PRIMITIVE -> value.unbox();
            case OPTIONAL -> generic(Optional.class, value);
            case REQUIRED, NULLABLE -> value;
        };
    }

    private static TypeName of(ValueType type, Function<Slot, TypeName> inner) {
        return type.accept(new ValueType.Visitor<TypeName>() {
            @Override
            public TypeName simple(ValueType.Simple simple) {
                return TypeName.get(Scalars.javaType(simple.scalar()));
            }

            @Override
            public TypeName enumeration(ValueType.EnumOf enumOf) {
                return ClassName.get(enumOf.type());
            }

            @Override
            public TypeName embedded(ValueType.Embedded embedded) {
                return ClassName.get(embedded.type());
            }

            @Override
            public TypeName sealed(ValueType.SealedOf sealed) {
                return ClassName.get(sealed.type());
            }

            @Override
            public TypeName sequence(ValueType.Sequence sequence) {
                TypeName element = inner.apply(sequence.element());
                return sequence.container() == Container.ARRAY
                        ? ArrayTypeName.of(element)
                        : generic(sequence.container().declared(), element);
            }

            @Override
            public TypeName map(ValueType.MapOf map) {
                return generic(map.container().declared(), of(map.key()), inner.apply(map.value()));
            }

            @Override
            public TypeName converted(ValueType.Converted converted) {
                return TypeName.get(converted.source());
            }
        });
    }
}
