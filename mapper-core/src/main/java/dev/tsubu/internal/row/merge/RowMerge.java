package dev.tsubu.internal.row.merge;

import dev.tsubu.SchemaMismatchException;
import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType;
import java.util.Arrays;
import java.util.stream.Stream;

/** Applies a change to a stored row, keeping all that this version of the schema does not understand. */
public final class RowMerge {
    private RowMerge() {}

    /**
     * Returns the row to store: declared columns in order, then unknown ones, and none of the mapper's negative keys.
     *
     * @param key the row's key, for the exception
     * @param before the encoding of what {@code stored} decodes to
     * @param after the encoding of the changed row
     * @throws SchemaMismatchException if the result would be a guess at which unknown content to keep
     */
    @SuppressWarnings("UnusedException") // An Ambiguity has no stack, and all that it says is in the message.
    public static byte[] merge(ModelDescriptor model, Object key, byte[] stored, byte[] before, byte[] after) {
        boolean understood = Arrays.equals(stored, before);
        if (understood && !model.versioned()) {
            return after;
        }
        try {
            RawMap row = understood
                    ? RawMap.parse(after)
                    : new Shapes(model)
                            .row()
                            .mergeColumns(RawValue.of(stored), RawValue.of(before), RawValue.of(after));
            row.entries().keySet().removeIf(entry -> entry.asStoredKey() instanceof StoredKey.Id id && id.id() < 0);
            return row.toBytes();
        } catch (Ambiguity e) {
            throw new SchemaMismatchException(
                    "Cannot change column " + e.path() + " of table '" + model.name() + "': it holds data that only"
                            + " another release knows, and " + e.getMessage() + ". Make the change from that release;"
                            + " or, if the data is obsolete, list it in @Retired. No row was changed",
                    key,
                    null);
        }
    }

    /** Returns whether a stored value holds a field, a constant or a subtype that the schema does not declare or retire. */
    public static boolean holdsUnknown(ModelDescriptor model, StoredType type, RawValue stored) {
        return new Shapes(model).slotOf(type).holdsUnknown(stored);
    }

    /** Returns a stored row without the columns that the schema lists in {@code @Retired}, at any depth. */
    public static byte[] withoutRetired(ModelDescriptor model, byte[] stored) {
        boolean retires = Stream.concat(Stream.of(model.row()), model.structs().values().stream())
                .anyMatch(struct -> !struct.retired().isEmpty());
        return retires
                ? new Shapes(model).row().withoutRetired(RawValue.of(stored)).bytes()
                : stored;
    }
}
