package dev.tsubu.cli.json;

import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Counts;
import dev.tsubu.cli.store.ColumnText;
import dev.tsubu.cli.store.RawRow;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ModelDescriptor;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows a row in the most readable form from which {@link RowParser} gives the same key and bytes back. */
public final class RowRenderer {
    private final @Nullable ModelDescriptor model;
    private final RowParser parser;
    private long unfit;
    private long notRows;

    public RowRenderer(@Nullable ModelDescriptor model) {
        this.model = model;
        this.parser = new RowParser(model);
    }

    public Json render(KeyedRow row) {
        RawValue value = Containers.valueOf(row.value());
        Map<String, Json> members = model == null || value == null ? null : byName(model, row, value);
        if (members == null || !givesBack(members, row)) {
            unfit += model == null ? 0 : 1;
            members = value == null ? null : asStored(row, value);
            if (members == null || !givesBack(members, row)) {
                notRows++;
                members = withKey(row);
                members.put(TaggedJson.MSGPACK, TaggedJson.hex(row.value()));
            }
        }
        boolean modelExpires = model != null && (model.ttl() != null || model.expiresAt() != null);
        if (row.expiresAt() == RawRow.NEVER ? modelExpires : row.expiresAt() != RawRow.UNKNOWN) {
            members.put(
                    RowParser.EXPIRES,
                    row.expiresAt() == RawRow.NEVER
                            ? Json.Literal.NULL
                            : new Json.Text(
                                    Instant.ofEpochMilli(row.expiresAt()).toString()));
        }
        return new Json.Obj(members);
    }

    /** Tells of the rows so far that could not be shown in the usual form. */
    public void explain(Console console) {
        if (notRows > 0) {
            console.note("Shown in hex, since the value is not a map of columns: " + Counts.rows(notRows)
                    + ". If Perl's Data::Model wrote this table, add format=data-model to the URI.");
        } else if (unfit > 0) {
            console.note("Shown as stored, since a required column is missing or a key column differs from the key: "
                    + Counts.rows(unfit) + ".");
        }
    }

    private static @Nullable Map<String, Json> byName(ModelDescriptor model, KeyedRow row, RawValue value) {
        TypedRenderer renderer = new TypedRenderer(model);
        Map<String, Json> columns = renderer.members(model.row(), value);
        List<ColumnDescriptor> keys = model.keyColumns();
        if (columns == null || keys.size() != row.key().size()) {
            return null;
        }
        Map<String, Json> members = new LinkedHashMap<>();
        for (int i = 0; i < keys.size() && model.stripKeys(); i++) {
            ColumnDescriptor column = keys.get(i);
            new ColumnText(model)
                    .ofKeyPart(column.type(), row.key().get(i))
                    .map(part -> renderer.render(column.type(), false, part))
                    .ifPresent(json -> members.put(column.name(), json));
        }
        members.putAll(columns);
        return withVersion(members);
    }

    private @Nullable Map<String, Json> asStored(KeyedRow row, RawValue value) {
        if (!(UntypedJson.toJson(value) instanceof Json.Obj columns) || TaggedJson.isTagged(columns)) {
            return null;
        }
        Map<String, Json> members = withKey(row);
        columns.members().forEach((name, json) -> members.put(parser.isMisleading(name) ? "#:" + name : name, json));
        return withVersion(members);
    }

    private boolean givesBack(Map<String, Json> members, KeyedRow row) {
        try {
            return parser.parse(new Json.Obj(members)).isSameRow(row);
        } catch (BadValue e) {
            return false;
        }
    }

    private static Map<String, Json> withKey(KeyedRow row) {
        Map<String, Json> members = new LinkedHashMap<>();
        members.put(
                RowParser.KEY, row.key().size() == 1 ? new Json.Text(row.key().get(0)) : Json.texts(row.key()));
        return members;
    }

    /** Gives the version, if the members have one, its readable name. */
    static Map<String, Json> withVersion(Map<String, Json> members) {
        Json version = members.remove(RowParser.STORED_VERSION);
        if (version != null) {
            members.put(RowParser.VERSION, version);
        }
        return members;
    }
}
