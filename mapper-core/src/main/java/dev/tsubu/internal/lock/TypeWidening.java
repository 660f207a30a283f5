package dev.tsubu.internal.lock;

import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.internal.schema.StoredType.EnumRef;
import dev.tsubu.internal.schema.StoredType.ListOf;
import dev.tsubu.internal.schema.StoredType.MapOf;
import dev.tsubu.internal.schema.StoredType.Scalar;
import dev.tsubu.internal.schema.StoredType.SealedRef;
import dev.tsubu.internal.schema.StoredType.SetOf;
import dev.tsubu.internal.schema.StoredType.StructRef;
import java.util.List;
import java.util.function.BiConsumer;

/** Which types read every stored value of another. */
final class TypeWidening {
    private static final List<List<Scalar>> NARROW_TO_WIDE = List.of(
            List.of(Scalar.BYTE, Scalar.SHORT, Scalar.INT, Scalar.LONG),
            List.of(Scalar.FLOAT, Scalar.DOUBLE),
            List.of(Scalar.CHAR, Scalar.STRING),
            List.of(Scalar.DATE, Scalar.INSTANT),
            List.of(Scalar.ZONE_OFFSET, Scalar.ZONE_ID));

    private TypeWidening() {}

    /** Returns whether either type holds the other. */
    static boolean related(StoredType a, StoredType b) {
        return holds(a, b, NamedTypes.IGNORED) || holds(b, a, NamedTypes.IGNORED);
    }

    /** Returns whether {@code wide} holds every value of {@code narrow}, apart from what is inside named types. */
    static boolean holds(StoredType narrow, StoredType wide, NamedTypes named) {
        return narrow.accept(new StoredType.Visitor<Boolean>() {
            @Override
            public Boolean scalar(Scalar from) {
                return wide instanceof Scalar to
                        && (from == to
                                || NARROW_TO_WIDE.stream()
                                        .anyMatch(row -> row.contains(from) && row.indexOf(from) < row.indexOf(to)));
            }

            @Override
            public Boolean list(ListOf from) {
                return wide instanceof ListOf to
                        && (to.nullable() || !from.nullable())
                        && holds(from.element(), to.element(), named);
            }

            @Override
            public Boolean set(SetOf from) {
                StoredType asList = wide instanceof SetOf to ? new ListOf(to.element(), to.nullable()) : wide;
                return holds(new ListOf(from.element(), from.nullable()), asList, named);
            }

            @Override
            public Boolean map(MapOf from) {
                return wide instanceof MapOf to
                        && (to.nullable() || !from.nullable())
                        && holds(from.key(), to.key(), named)
                        && holds(from.value(), to.value(), named);
            }

            @Override
            public Boolean enumeration(EnumRef from) {
                return sameKind(from, EnumRef.class, named.enums());
            }

            @Override
            public Boolean struct(StructRef from) {
                return sameKind(from, StructRef.class, named.structs());
            }

            @Override
            public Boolean sealed(SealedRef from) {
                return sameKind(from, SealedRef.class, named.sealedTypes());
            }

            private <T> boolean sameKind(T from, Class<T> kind, BiConsumer<T, T> lookInside) {
                if (kind.isInstance(wide)) {
                    lookInside.accept(from, kind.cast(wide));
                }
                return kind.isInstance(wide);
            }
        });
    }

    /** Takes each pair of named types that stand in the same place, to look inside them. */
    record NamedTypes(
            BiConsumer<EnumRef, EnumRef> enums,
            BiConsumer<StructRef, StructRef> structs,
            BiConsumer<SealedRef, SealedRef> sealedTypes) {
        static final NamedTypes IGNORED = new NamedTypes((a, b) -> {}, (a, b) -> {}, (a, b) -> {});
    }
}
