package dev.tsubu.it.perl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.tsubu.it.CompiledModels.Compiled;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** One line of data-model-rows.jsonl: a row that Data::Model 0.00008 was given, and what memcached then held. */
record RecordedRow(
        String name,
        String packer,
        String namespace,
        String model,
        String realname,
        List<String> keyColumns,
        List<PerlColumn> columns,
        boolean stripKeys,
        boolean ignoreNull,
        JsonObject row,
        String storeKey,
        int flags,
        String valueHex,
        JsonObject readBack) {

    static List<RecordedRow> readAll() throws IOException {
        Gson gson = new Gson();
        try (InputStream in = RecordedRow.class.getResourceAsStream("data-model-rows.jsonl")) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> gson.fromJson(line, RecordedRow.class))
                    .toList();
        }
    }

    /** Returns the Java model that matches Perl's schema. */
    String source() {
        return "@Model(realName = \"%s\") %s %s public record Row(%s) {}"
                .formatted(
                        Objects.requireNonNullElse(realname, model),
                        stripKeys ? "@StripKeys" : "",
                        ignoreNull ? "@IgnoreNull" : "",
                        keysFirst()
                                .map(column -> column.source(keyColumns.contains(column.name())))
                                .collect(joining(", ")));
    }

    Object key(Compiled compiled) throws ReflectiveOperationException {
        Object[] parts = Arrays.copyOf(values(row), keyColumns.size());
        if (parts.length == 1) {
            return parts[0];
        }
        Class<?> type =
                compiled.table().getClassLoader().loadClass(compiled.table().getName() + "$Key");
        return type.getConstructors()[0].newInstance(parts);
    }

    Object given(Compiled compiled) throws ReflectiveOperationException {
        return compiled.row().getConstructors()[0].newInstance(values(row));
    }

    Object asPerlReadsIt(Compiled compiled) throws ReflectiveOperationException {
        JsonObject read = row.deepCopy();
        if (readBack != null) {
            read.asMap().putAll(readBack.asMap());
        }
        return compiled.row().getConstructors()[0].newInstance(values(read));
    }

    private Object[] values(JsonObject object) {
        return keysFirst()
                .map(column -> column.value(object.get(column.name())))
                .toArray();
    }

    private Stream<PerlColumn> keysFirst() {
        return columns.stream()
                .sorted(Comparator.comparing(column -> keyColumns.indexOf(column.name()), Integer::compareUnsigned));
    }

    @Override
    public String toString() {
        return name;
    }

    record PerlColumn(String name, String type, JsonElement rename) {
        private static final Map<String, String> JAVA_TYPES =
                Map.of("int", "Integer", "long", "Long", "double", "Double", "text", "String");

        String source(boolean key) {
            String column = rename instanceof JsonPrimitive to
                    ? "@Column(" + (to.isString() ? "name" : "rename") + " = " + to + ") "
                    : "";
            String javaType = type.equals("bytes") ? "byte[]" : (key ? "@Key " : "@Nullable ") + JAVA_TYPES.get(type);
            // Perl ignores a rename to 0 when it writes.
            return column.replace("@Column(rename = 0)", "") + javaType + " " + name;
        }

        Object value(JsonElement json) {
            if (json == null || json.isJsonNull()) {
                return null;
            }
            return switch (type) {
                case "int" -> json.getAsInt();
                case "long" -> json.getAsLong();
                case "double" -> json.getAsDouble();
                case "bytes" -> RawMemcached.bytes(json.getAsString());
                default -> json.getAsString();
            };
        }
    }
}
