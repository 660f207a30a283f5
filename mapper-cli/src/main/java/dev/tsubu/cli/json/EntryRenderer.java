package dev.tsubu.cli.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.cli.store.RawTable;
import dev.tsubu.drip.Entry;
import dev.tsubu.driver.drip.internal.RowEntry;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.internal.schema.ModelDescriptor;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Shows a Drip's entry: a table's row as {@code get} does, and any other value as text, MessagePack or Base64. */
public final class EntryRenderer {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\uFFFD&&[^\t\r\n]]");

    private final Map<String, ModelDescriptor> models;

    public EntryRenderer(Map<String, ModelDescriptor> models) {
        this.models = models;
    }

    public Json render(Entry entry) {
        Map<String, Json> members = new LinkedHashMap<>();
        members.put("key", Json.of(entry.key()));
        members.put("time", timeOf(Instant.EPOCH.plus(entry.key(), ChronoUnit.MICROS)));
        members.put("tags", Json.texts(entry.tags()));
        RowEntry row = RowEntry.of(entry);
        byte[] value = row == null ? entry.value() : row.value();
        RawValue packed = value == null ? null : Containers.valueOf(row == null ? value : RawTable.detached(value));
        if (value == null) {
            members.put("row", Json.Literal.NULL);
        } else if (row != null && packed != null) {
            members.put("row", columnsOf(row.key(), packed));
        } else if (!UNPRINTABLE.matcher(new String(value, UTF_8)).find()) {
            members.put("text", new Json.Text(new String(value, UTF_8)));
        } else if (packed != null && (packed.kind() == ValueKind.MAP || packed.kind() == ValueKind.ARRAY)) {
            members.put("msgpack", UntypedJson.toJson(packed));
        } else {
            members.put("base64", new Json.Text(Base64.getEncoder().encodeToString(value)));
        }
        if (row != null && row.expires() != null) {
            members.put("expires", timeOf(row.expires()));
        }
        return new Json.Obj(members);
    }

    private Json columnsOf(String key, RawValue row) {
        // The namespace is not known here, so the model is the one with the longest name that ends a prefix.
        return models.values().stream()
                .filter(model -> key.contains(model.name() + ":") && !Placeholder.is(row.bytes()))
                .min(Comparator.comparingInt((ModelDescriptor model) ->
                                key.indexOf(model.name() + ":") + model.name().length())
                        .thenComparingInt(model -> -model.name().length()))
                .filter(model -> isWholeName(key, key.indexOf(model.name() + ":")))
                .map(model -> new TypedRenderer(model).members(model.row(), row))
                .<Json>map(columns -> new Json.Obj(RowRenderer.withVersion(columns)))
                .orElseGet(() -> UntypedJson.toJson(row));
    }

    private static boolean isWholeName(String key, int start) {
        return start == 0 || !(Character.isLetterOrDigit(key.charAt(start - 1)) || key.charAt(start - 1) == '_');
    }

    private static Json timeOf(Instant time) {
        return new Json.Text(time.toString());
    }
}
