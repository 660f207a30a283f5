package dev.tsubu.cli.transfer;

import static java.util.stream.Collectors.joining;

import dev.tsubu.CorruptRowException;
import dev.tsubu.LimitExceededException;
import dev.tsubu.cli.console.Counts;
import dev.tsubu.cli.json.Json;
import dev.tsubu.cli.json.ScalarJson;
import dev.tsubu.cli.json.Spellings;
import dev.tsubu.cli.store.ColumnText;
import dev.tsubu.cli.store.RawRow;
import dev.tsubu.cli.store.RawTable;
import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.internal.schema.StoredType.Scalar;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keys as users type them. */
public final class Keys {
    private Keys() {}

    /**
     * Returns the key with these parts. With a schema an enum constant may go by its Java name, and a UUID be in
     * capitals.
     *
     * @throws IllegalArgumentException if the table can have no such key
     */
    public static String of(RawTable table, List<String> typed) {
        ModelDescriptor model = table.model();
        if (model == null) {
            return table.keyOf(typed);
        }
        List<ColumnDescriptor> columns = model.keyColumns();
        if (typed.size() != columns.size()) {
            throw new IllegalArgumentException("a key of '" + model.name() + "' has "
                    + Counts.count(columns.size(), "part", "parts")
                    + columns.stream().map(ColumnDescriptor::name).collect(joining(", ", " (", ")"))
                    + ", not " + typed.size());
        }
        ColumnText text = new ColumnText(model);
        List<String> parts = new ArrayList<>();
        for (ColumnDescriptor column : columns) {
            String part = typed.get(parts.size());
            parts.add(text.parse(
                            column.type(),
                            column.type() instanceof Scalar scalar ? Spellings.standard(scalar, part) : part)
                    .flatMap(value -> text.keyPart(column.type(), value))
                    .orElseThrow(() -> new IllegalArgumentException("the key column " + column.name() + " takes "
                            + describe(model, column.type())
                            + ", not '" + Json.shortened(part) + "'")));
        }
        return table.keyOf(parts);
    }

    /** Returns another key that looks the same, with ordinary spaces and composed accents, or null if this one has them. */
    static @Nullable String lookalike(RawTable table, String key) {
        List<String> parts = table.partsOf(key);
        if (parts == null) {
            return null;
        }
        List<String> plain = parts.stream()
                .map(part -> Normalizer.normalize(part, Normalizer.Form.NFC).replaceAll("\\p{Zs}", " "))
                .toList();
        return plain.equals(parts) ? null : table.keyOf(plain);
    }

    /** Returns the key that a row's own key columns make, or null if there is no schema or the row lacks them. */
    static @Nullable String in(RawTable table, RawRow row) {
        ModelDescriptor model = table.model();
        if (model == null) {
            return null;
        }
        try {
            RawMap columns = RawMap.parse(table.toNative(row));
            List<String> parts = new ArrayList<>();
            for (ColumnDescriptor column : model.keyColumns()) {
                Optional.ofNullable(columns.get(column.storedKey()))
                        .flatMap(value -> new ColumnText(model).keyPart(column.type(), value))
                        .ifPresent(parts::add);
            }
            return parts.size() == model.keyColumns().size() ? table.keyOf(parts) : null;
        } catch (CorruptRowException | LimitExceededException unreadable) {
            return null;
        }
    }

    private static String describe(ModelDescriptor model, StoredType type) {
        return type instanceof StoredType.EnumRef ref
                ? model.enumeration(ref).constants().stream()
                        .map(constant -> constant.name())
                        .collect(joining(", ", "an enum constant (", ")"))
                : ScalarJson.describe((Scalar) type);
    }
}
