package dev.tsubu.internal.lock;

import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.internal.schema.StoredType.EnumRef;
import dev.tsubu.internal.schema.StoredType.ListOf;
import dev.tsubu.internal.schema.StoredType.MapOf;
import dev.tsubu.internal.schema.StoredType.Scalar;
import dev.tsubu.internal.schema.StoredType.SetOf;
import dev.tsubu.internal.schema.StoredType.StructRef;
import java.util.List;
import java.util.function.BiConsumer;

/** Which types read every stored value of another. */
final class TypeWidening {
    private static final List<List<Scalar>> NARROW_TO_WIDE = List.of(
            List.of(Scalar.BYTE, Scalar.SHORT, Scalar.INT, Scalar.LONG),
            List.of(Scalar.FLOAT, Scalar.DOUBLE),
            List.of(Scalar.CHAR, Scalar.STRING));

    private TypeWidening() {}

    /** Returns whether either type holds the other. */
    static boolean related(StoredType a, StoredType b) {
        return holds(a, b, (x, y) -> {}) || holds(b, a, (x, y) -> {});
    }

    /**
     * Returns whether {@code wide} holds every value of {@code narrow}.
     *
     * @param named takes each pair of embedded types or enums that stand in the same place, to look inside them
     */
    static boolean holds(StoredType narrow, StoredType wide, BiConsumer<StoredType, StoredType> named) {
        if (narrow instanceof Scalar from && wide instanceof Scalar to) {
            return from == to
                    || NARROW_TO_WIDE.stream()
                            .anyMatch(row -> row.contains(from) && row.indexOf(from) < row.indexOf(to));
        } else if (narrow instanceof ListOf from && wide instanceof ListOf to) {
            return (to.nullable() || !from.nullable()) && holds(from.element(), to.element(), named);
        } else if (narrow instanceof SetOf from) {
            StoredType asList = wide instanceof SetOf to ? new ListOf(to.element(), to.nullable()) : wide;
            return holds(new ListOf(from.element(), from.nullable()), asList, named);
        } else if (narrow instanceof MapOf from && wide instanceof MapOf to) {
            return (to.nullable() || !from.nullable())
                    && holds(from.key(), to.key(), named)
                    && holds(from.value(), to.value(), named);
        } else if ((narrow instanceof EnumRef && wide instanceof EnumRef)
                || (narrow instanceof StructRef && wide instanceof StructRef)) {
            named.accept(narrow, wide);
            return true;
        }
        return false;
    }
}
