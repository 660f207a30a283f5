package dev.tsubu.cli;

import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.tool.ColumnText;
import dev.tsubu.internal.tool.RawRow;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows a row in the most readable form from which {@link RowParser} gives the same key and bytes back. */
final class RowRenderer {
    private final @Nullable ModelDescriptor model;
    private final RowParser parser;
    private long unfit;
    private long notRows;

    RowRenderer(@Nullable ModelDescriptor model) {
        this.model = model;
        this.parser = new RowParser(model);
    }

    Json render(KeyedRow row) {
        RawValue value = Containers.valueOf(row.value());
        Map<String, Json> members = model == null || value == null ? null : byName(model, row, value);
        if (members == null || !givesBack(members, row)) {
            unfit += model == null ? 0 : 1;
            members = value == null ? null : asStored(row, value);
            if (members == null || !givesBack(members, row)) {
                notRows++;
                members = withKey(row);
                members.put(Tags.MSGPACK, Tags.hex(row.value()));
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
    void explain(Console console) {
        if (notRows > 0) {
            console.note("Shown in hex, since the value is not a map of columns: " + Words.rows(notRows)
                    + ". If Perl's Data::Model wrote this table, add format=data-model to the URI.");
        } else if (unfit > 0) {
            console.note("Shown as stored, since a required column is missing or a key column differs from the key: "
                    + Words.rows(unfit) + ".");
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
        if (!(UntypedJson.toJson(value) instanceof Json.Obj columns) || Tags.isTagged(columns)) {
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
