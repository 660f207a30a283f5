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
import dev.tsubu.internal.schema.StoredType.Scalar;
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
                            + (column.type() instanceof Scalar type ? ScalarJson.describe(type) : "an enum constant")
                            + ", not '" + Json.shortened(part) + "'")));
        }
        return table.keyOf(parts);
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
}
