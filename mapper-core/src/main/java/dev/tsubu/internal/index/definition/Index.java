package dev.tsubu.internal.index.definition;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.LimitExceededException;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StableEncoding;
import dev.tsubu.internal.schema.IndexDescriptor;
import dev.tsubu.internal.schema.IndexedColumn;
import dev.tsubu.internal.schema.StoredType;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One index of one table: its keys, and where a row belongs in it. It does no I/O. */
public final class Index {
    private static final int MAX_SORT_BYTES = 5000;
    private static final int MAX_ELEMENTS = 1000;

    private final Rows<?, ?> rows;
    private final IndexDescriptor descriptor;
    private final List<IndexedColumn> columns;
    private final @Nullable IndexedColumn orderBy;
    private final boolean simple;
    private final boolean overCollection;
    private final String id;

    public Index(Rows<?, ?> rows, IndexDescriptor descriptor) {
        this.rows = rows;
        this.descriptor = descriptor;
        this.columns = descriptor.columns().stream().map(rows.model()::indexed).toList();
        this.orderBy = descriptor.orderBy() == null ? null : rows.model().indexed(descriptor.orderBy());
        this.simple = descriptor.isSimple(rows.model());
        this.overCollection = columns.stream().anyMatch(IndexedColumn::isCollection);
        this.id = IndexValues.idOf(descriptor, simple);
    }

    /** Returns what names the index in the store: its kind, its columns and its order. */
    public String id() {
        return id;
    }

    /** Returns the names of the columns that it matches, joined by commas. */
    public String columnName() {
        return columns.stream().map(IndexedColumn::name).collect(Collectors.joining(", "));
    }

    /** Returns its finder's name, or its column's if the schema does not say. */
    public String name() {
        return descriptor.finder() == null ? columnName() : descriptor.finder();
    }

    /** Returns how a message names it, after the words "the index". */
    public String label() {
        return simple ? "on '" + columnName() + "'" : "of " + name();
    }

    /** Returns whether it matches no column. Every row then has one entry, and all have the empty value. */
    public boolean isWholeTable() {
        return columns.isEmpty();
    }

    /** Returns whether it is of a kind that Tsubu 0.1.0 can declare too. */
    public boolean isSimple() {
        return simple;
    }

    /** Returns whether a row can have several entries in it. */
    public boolean isOverCollection() {
        return overCollection;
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

    /** Returns the text of the values that a finder was given, one for each column. */
    public String valueOf(List<?> values) {
        List<String> parts = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            IndexedColumn column = columns.get(i);
            Object value = Objects.requireNonNull(values.get(i), "Null is not indexed, so a finder cannot look for it");
            RawValue encoded = encode(column, value);
            StableEncoding.require(rows.model(), column.name(), encoded, encode(column, value));
            parts.add(part(column, encoded));
        }
        return IndexValues.text(parts, simple);
    }

    /** Returns whether a row that has the entry of a finder's values also has the values, and not ones that share it. */
    public boolean matches(RowValues row, List<?> values) {
        for (int i = 0; i < columns.size(); i++) {
            IndexedColumn column = columns.get(i);
            if (ignoresCase(column)) {
                String wanted = encode(column, values.get(i)).reader().readString();
                if (row.valuesOf(column).stream()
                        .noneMatch(stored ->
                                IndexValues.equalIgnoringCase(stored.reader().readString(), wanted))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Returns the sort bytes of a range's bound, or null if the index is sorted by key. */
    public byte @Nullable [] sortBytesOf(Object bound) {
        return orderBy == null
                ? null
                : new SortBytes().add(encode(orderBy, bound), orderBy.type()).toByteArray();
    }

    /**
     * Returns the entries that a row should have, each with the given id and another value. A null value has none.
     *
     * @throws LimitExceededException if the row has too many elements, or too long a sort value
     */
    public List<Entry> entriesOf(RowValues row, long entryId) {
        List<List<String>> combinations = List.of(List.of());
        for (IndexedColumn column : columns) {
            combinations = combine(combinations, partsOf(row, column));
        }
        if (combinations.isEmpty()) {
            return List.of();
        }
        byte[] sort = isUnique() ? new byte[0] : sortOf(row);
        List<Entry> entries = new ArrayList<>(combinations.size());
        for (List<String> parts : combinations) {
            entries.add(new Entry(
                    this, IndexValues.text(parts, simple), sort, row.key().text(), entryId));
        }
        return entries;
    }

    private Set<String> partsOf(RowValues row, IndexedColumn column) {
        List<RawValue> values = row.valuesOf(column);
        if (values.size() > MAX_ELEMENTS) {
            throw overLimit(
                    row, column.name(), "it has " + values.size() + " elements, over the limit of " + MAX_ELEMENTS);
        }
        Set<String> parts = new LinkedHashSet<>();
        values.forEach(value -> parts.add(part(column, value)));
        return parts;
    }

    private static List<List<String>> combine(List<List<String>> starts, Set<String> ends) {
        List<List<String>> combinations = new ArrayList<>();
        for (List<String> start : starts) {
            for (String end : ends) {
                List<String> parts = new ArrayList<>(start);
                parts.add(end);
                combinations.add(parts);
            }
        }
        return combinations;
    }

    private byte[] sortOf(RowValues row) {
        ByteArrayOutputStream sort = new ByteArrayOutputStream();
        if (orderBy != null) {
            List<RawValue> value = row.valuesOf(orderBy);
            sort.writeBytes(new SortBytes()
                    .add(value.isEmpty() ? null : value.get(0), orderBy.type())
                    .toByteArray());
        }
        // In a simple index, equal sort values come in the order of the key's text, which follows in each member.
        if (orderBy == null || !simple) {
            sort.writeBytes(RowValues.sortBytes(rows, row.key()));
        }
        if (sort.size() > MAX_SORT_BYTES) {
            throw overLimit(
                    row,
                    isWholeTable() ? name() : columnName(),
                    "the value that it is sorted by is over the limit of " + MAX_SORT_BYTES + " bytes");
        }
        return sort.toByteArray();
    }

    private LimitExceededException overLimit(RowValues row, String what, String problem) {
        return new LimitExceededException(
                "Cannot index " + rows.model().name() + "." + what + ": " + problem + ". No row was changed",
                row.key().subject(),
                null);
    }

    private RawValue encode(IndexedColumn column, Object value) {
        return RawValue.of(rows.codec().encodeColumn(column.name(), value));
    }

    private String part(IndexedColumn column, RawValue value) {
        return IndexValues.part(value, column.type(), ignoresCase(column));
    }

    private boolean ignoresCase(IndexedColumn column) {
        return descriptor.ignoreCase() && column.type() == StoredType.Scalar.STRING;
    }
}
