package dev.tsubu.cli.size;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.CorruptRowException;
import dev.tsubu.cli.json.Containers;
import dev.tsubu.cli.json.UntypedJson;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.ScalarText;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType.Scalar;
import dev.tsubu.internal.schema.StructDescriptor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The running totals of a table's bytes, by column. */
public final class Sizes {
    // Rows that use data as map keys would otherwise make the list grow with the table.
    private static final int MAX_COLUMNS = 1000;
    private static final Map<String, String> ENVELOPE =
            Map.of("#-1", "(version)", "#-2", "(stamp)", "#-3", "(index entry ids)");

    final Map<String, Tally> columns = new LinkedHashMap<>();
    long rows;
    long keyBytes;
    long valueBytes;
    long largest;

    private final @Nullable ModelDescriptor model;

    public Sizes(@Nullable ModelDescriptor model) {
        this.model = model;
    }

    static @Nullable ColumnDescriptor columnOf(StructDescriptor struct, RawValue key) {
        StoredKey stored = key.asStoredKey();
        return stored == null ? null : struct.column(stored).orElse(null);
    }

    /** Counts a native row, or throws {@link CorruptRowException} and counts nothing. */
    public void add(String wholeKey, List<String> keyParts, byte[] row) {
        RawValue map = Containers.valueOf(row);
        if (map == null || map.kind() != ValueKind.MAP) {
            throw new CorruptRowException(
                    "it is not a map of columns. If Perl's Data::Model wrote it, add format=data-model to the URI");
        }
        List<RawValue> parts = map.parts();
        for (int i = 0; i < parts.size(); i += 2) {
            add(parts.get(i), parts.get(i + 1), keyParts);
        }
        rows++;
        keyBytes += wholeKey.getBytes(UTF_8).length;
        valueBytes += row.length;
        largest = Math.max(largest, row.length);
    }

    /** Returns the columns that {@code @StripKeys} would leave out. With no schema: those that always repeat the key. */
    List<Tally> keyColumns() {
        List<Tally> keys = new ArrayList<>();
        Set<Integer> partsTaken = new HashSet<>();
        for (Tally tally : columns.values()) {
            if (model != null
                    ? tally.declaredKey
                    : tally.rows == rows && tally.equalParts.stream().anyMatch(partsTaken::add)) {
                keys.add(tally);
            }
        }
        return keys;
    }

    boolean hasSchema() {
        return model != null;
    }

    private void add(RawValue key, RawValue value, List<String> keyParts) {
        String storedName = UntypedJson.nameOf(key, false);
        ColumnDescriptor column = model == null || storedName == null ? null : columnOf(model.row(), key);
        String label = column != null ? column.name() : labelOf(key, storedName);
        Tally tally = columns.computeIfAbsent(
                columns.size() < MAX_COLUMNS || columns.containsKey(label) ? label : "(others)",
                name -> new Tally(name, column != null && column.key(), keyParts.size()));
        tally.rows++;
        tally.nulls += value.kind() == ValueKind.NIL ? 1 : 0;
        tally.nameBytes += key.bytes().length;
        tally.valueBytes += value.bytes().length;
        if (model == null || column != null) {
            tally.saving = tally.saving.plus(Saving.ofEntry(model, column, key, value));
        }
        tally.equalParts.removeIf(part -> part >= keyParts.size() || !isPart(value, keyParts.get(part)));
    }

    private String labelOf(RawValue key, @Nullable String storedName) {
        String name = model == null || storedName == null ? storedName : UntypedJson.nameOf(key, true);
        return name == null ? "(others)" : ENVELOPE.getOrDefault(name, name);
    }

    private static boolean isPart(RawValue value, String part) {
        return Stream.of(Scalar.STRING, Scalar.LONG, Scalar.UUID, Scalar.BOOLEAN, Scalar.INSTANT)
                .anyMatch(type -> ScalarText.parse(type, part).equals(Optional.of(value)));
    }

    /** The totals of one column. */
    static final class Tally {
        final String label;
        long rows;
        long nulls;
        long nameBytes;
        long valueBytes;
        Saving saving = Saving.NONE;

        private final boolean declaredKey;
        private final List<Integer> equalParts = new ArrayList<>();

        private Tally(String label, boolean declaredKey, int keyParts) {
            this.label = label;
            this.declaredKey = declaredKey;
            IntStream.range(0, keyParts).forEach(equalParts::add);
        }

        long bytes() {
            return nameBytes + valueBytes;
        }
    }
}
