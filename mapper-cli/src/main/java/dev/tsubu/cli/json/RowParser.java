package dev.tsubu.cli.json;

import dev.tsubu.cli.store.ColumnText;
import dev.tsubu.cli.store.RawRow;
import dev.tsubu.internal.codec.RowLimits;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType.Scalar;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads one line of an export. A line with {@code $key} holds a row as it is stored; one without holds the columns of
 * a model by name, its key columns among them.
 */
public final class RowParser {
    static final String KEY = "$key";
    static final String VERSION = "$version";
    static final String EXPIRES = "$expires";
    static final String STORED_VERSION = "#-1";

    private final @Nullable ModelDescriptor model;

    public RowParser(@Nullable ModelDescriptor model) {
        this.model = model;
    }

    /** Returns the parts of a key that is given as one part or as an array of them. */
    public static List<String> keyParts(Json key) {
        List<String> parts = new ArrayList<>();
        for (Json part : key instanceof Json.Array array ? array.elements() : List.of(key)) {
            if (part instanceof Json.Text text) {
                parts.add(text.value());
            } else if (part instanceof Json.Num number && number.isInteger()) {
                parts.add(number.text());
            } else if (part instanceof Json.Literal literal && !literal.equals(Json.Literal.NULL)) {
                parts.add(literal.text());
            } else {
                throw BadValue.expected("a string or a whole number as a part of the key", part);
            }
        }
        if (parts.isEmpty()) {
            throw new BadValue("a key has at least one part");
        }
        return parts;
    }

    /** Returns the row, or throws {@link BadValue}. */
    public KeyedRow parse(Json line) {
        if (!(line instanceof Json.Obj object)) {
            throw BadValue.expected("a row as a JSON object", line);
        }
        Map<String, Json> members = new LinkedHashMap<>(object.members());
        Json key = members.remove(KEY);
        Json expires = members.remove(EXPIRES);
        Json version = members.remove(VERSION);
        long expiresAt = BadValue.inside(EXPIRES, () -> expiryOf(expires));
        if (version != null) {
            RawValue number = BadValue.inside(VERSION, () -> ScalarJson.toValue(Scalar.LONG, version));
            members.put(STORED_VERSION, UntypedJson.toJson(number));
        }
        if (key != null) {
            return new KeyedRow(BadValue.inside(KEY, () -> keyParts(key)), asStored(members), expiresAt);
        }
        if (model == null) {
            throw new BadValue("the row has no \"$key\". To import columns by name, add --schema tsubu.lock");
        }
        List<String> parts = takeKey(model, members);
        return new KeyedRow(parts, shallow(new TypedParser(model).struct(model.row(), members)), expiresAt);
    }

    /** Returns whether a reader would take the member for a column of the model that it is not stored as. */
    boolean isMisleading(String name) {
        ColumnDescriptor column = model == null ? null : TypedParser.columnOf(model.row(), name);
        return column != null && !column.storedKey().equals(new StoredKey.Name(name));
    }

    private byte[] asStored(Map<String, Json> members) {
        Json whole = members.size() == 1 ? members.get(TaggedJson.MSGPACK) : null;
        if (whole != null) {
            return BadValue.inside(TaggedJson.MSGPACK, () -> TaggedJson.bytes(whole));
        }
        for (String name : members.keySet()) {
            if (name.startsWith("$")) {
                throw new BadValue("a row's own members are $key, $version and $expires").at(name);
            }
            if (isMisleading(name)) {
                throw new BadValue("beside \"$key\", columns go by their stored keys, and this is not one. Give the"
                                + " key columns by name instead of \"$key\", or write \"#:" + name
                                + "\" to store that name")
                        .at(name);
            }
        }
        return shallow(UntypedJson.mapValue(members));
    }

    private static List<String> takeKey(ModelDescriptor model, Map<String, Json> members) {
        List<String> parts = new ArrayList<>();
        for (ColumnDescriptor column : model.keyColumns()) {
            String name = members.keySet().stream()
                    .filter(member -> column.equals(TypedParser.columnOf(model.row(), member)))
                    .reduce((first, second) -> {
                        throw new BadValue("it is given twice, under two spellings").at(second);
                    })
                    .orElseThrow(() -> new BadValue("it is a part of the key, and is missing").at(column.name()));
            Json json = Objects.requireNonNull(model.stripKeys() ? members.remove(name) : members.get(name));
            RawValue value = BadValue.inside(name, () -> new TypedParser(model).column(column, json));
            parts.add(new ColumnText(model).keyPart(column.type(), value).orElseThrow());
        }
        return parts;
    }

    private static long expiryOf(@Nullable Json json) {
        if (json == null || json.equals(Json.Literal.NULL)) {
            return json == null ? RawRow.UNKNOWN : RawRow.NEVER;
        }
        Instant time = ScalarJson.toValue(Scalar.INSTANT, json).reader().readInstant();
        long seconds = time.getEpochSecond();
        return seconds < 0 ? 0 : seconds >= RawRow.NEVER / 1000 ? RawRow.NEVER : time.toEpochMilli();
    }

    private static byte[] shallow(RawValue row) {
        if (Containers.valueOf(row.bytes()) == null) {
            throw new BadValue("values are nested deeper than the limit of " + RowLimits.MAX_DEPTH);
        }
        return row.bytes();
    }
}
