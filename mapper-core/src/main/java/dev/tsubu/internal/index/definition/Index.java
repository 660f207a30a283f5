package dev.tsubu.internal.index.definition;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.LimitExceededException;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StableEncoding;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.IndexDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One index of one table: its keys, and where a row belongs in it. It does no I/O. */
public final class Index {
    private static final int MAX_SORT_BYTES = 5000;

    private final Rows<?, ?> rows;
    private final IndexDescriptor descriptor;
    private final ColumnDescriptor column;
    private final @Nullable ColumnDescriptor orderBy;
    private final String id;

    public Index(Rows<?, ?> rows, IndexDescriptor descriptor) {
        this.rows = rows;
        this.descriptor = descriptor;
        this.column = rows.model().row().column(descriptor.column()).orElseThrow();
        StoredKey order = descriptor.orderBy();
        this.orderBy = order == null ? null : rows.model().row().column(order).orElseThrow();
        String of = IndexValues.text(descriptor.column());
        this.id = descriptor.unique()
                ? (descriptor.ignoreCase() ? "i:" : "u:") + of
                : "o:" + of + ":" + (order == null ? "" : IndexValues.text(order));
    }

    /** Returns what names the index in the store: its kind, its column and its order. */
    public String id() {
        return id;
    }

    public String columnName() {
        return column.name();
    }

    public boolean isUnique() {
        return descriptor.unique();
    }

    /** Returns what all claims or sets of this index start with. */
    public byte[] prefix() {
        return keyOf("");
    }

    /** Returns the key of a value's claim or set. */
    public byte[] keyOf(String value) {
        return rows.ownKey(id + ":" + value);
    }

    /** Returns the name of the set that holds this index's reminders. */
    public byte[] reminderSet() {
        return Reminder.setOf(rows, id);
    }

    /** Reverses {@link #keyOf}. */
    public String valueAt(byte[] key) {
        int start = prefix().length;
        return new String(key, start, key.length - start, UTF_8);
    }

    /** Returns the text of the value that a finder was given. */
    public String valueOf(Object value) {
        RawValue encoded = encode(value);
        StableEncoding.require(rows.model(), column, encoded, encode(value));
        return text(encoded);
    }

    /** Returns whether a row that has the entry of a finder's value also has the value, and not one that shares it. */
    public boolean matches(RowValues row, Object value) {
        if (!descriptor.ignoreCase()) {
            return true;
        }
        RawValue stored = row.get(column);
        return stored != null
                && IndexValues.equalIgnoringCase(
                        stored.reader().readString(), encode(value).reader().readString());
    }

    private RawValue encode(Object value) {
        return RawValue.of(rows.codec().encodeColumn(column.name(), value));
    }

    /** Returns the sort bytes of a range's bound, or null if the index is sorted by key. */
    public byte @Nullable [] sortBytesOf(Object bound) {
        return orderBy == null
                ? null
                : sortBytes(RawValue.of(rows.codec().encodeColumn(orderBy.name(), bound)), orderBy);
    }

    /** Returns the entries that a row should have, each with the given id. A null value has none. */
    public List<Entry> entriesOf(RowValues row, long entryId) {
        RawValue value = row.get(column);
        if (value == null) {
            return List.of();
        }
        byte[] sort = isUnique()
                ? new byte[0]
                : orderBy == null ? RowValues.sortBytes(rows, row.key()) : sortBytes(row.get(orderBy), orderBy);
        if (sort.length > MAX_SORT_BYTES) {
            throw new LimitExceededException(
                    "Cannot index " + rows.model().name() + "." + column.name() + ": the value that it is sorted by is"
                            + " over the limit of " + MAX_SORT_BYTES + " bytes. No row was changed",
                    row.key().subject(),
                    null);
        }
        return List.of(new Entry(this, text(value), sort, row.key().text(), entryId));
    }

    private String text(RawValue value) {
        return IndexValues.text(value, column.type(), descriptor.ignoreCase());
    }

    private static byte[] sortBytes(@Nullable RawValue value, ColumnDescriptor of) {
        return new SortBytes().add(value, of.type()).toByteArray();
    }
}
