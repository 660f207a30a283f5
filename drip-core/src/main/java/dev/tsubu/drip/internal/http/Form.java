package dev.tsubu.drip.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One line of a body: named fields, which may repeat. Getters throw {@link IllegalArgumentException} with the cause. */
final class Form {
    private final Map<String, List<byte[]>> fields = new LinkedHashMap<>();

    Form add(String name, byte[] value) {
        fields.computeIfAbsent(name, unused -> new ArrayList<>(1)).add(value);
        return this;
    }

    /** Adds nothing for null. */
    Form add(String name, @Nullable String text) {
        return text == null ? this : add(name, text.getBytes(UTF_8));
    }

    Form add(String name, long number) {
        return add(name, Long.toString(number));
    }

    Form add(String name, boolean flag) {
        return add(name, Boolean.toString(flag));
    }

    Form addAll(String name, List<String> texts) {
        texts.forEach(text -> add(name, text));
        return this;
    }

    Map<String, List<byte[]>> fields() {
        return fields;
    }

    boolean has(String name) {
        return fields.containsKey(name);
    }

    byte[] bytes(String name) {
        List<byte[]> values = fields.get(name);
        if (values == null || values.size() > 1) {
            throw refusal(name, values == null ? "is missing" : "is given more than once", null);
        }
        return values.get(0);
    }

    String text(String name) {
        return decode(name, bytes(name));
    }

    @Nullable
    String textOrNull(String name) {
        return has(name) ? text(name) : null;
    }

    List<String> texts(String name) {
        return fields.getOrDefault(name, List.of()).stream()
                .map(value -> decode(name, value))
                .toList();
    }

    long number(String name) {
        return parseNumber(name, text(name));
    }

    long number(String name, long ifMissing) {
        return has(name) ? number(name) : ifMissing;
    }

    boolean flag(String name) {
        return switch (has(name) ? text(name) : "false") {
            case "true" -> true;
            case "false" -> false;
            default -> throw refusal(name, "is neither true nor false", null);
        };
    }

    /** Refuses other fields than these, since a mistyped condition or tag must not pass as none. */
    void allowOnly(List<String> names) {
        for (String name : fields.keySet()) {
            if (!names.contains(name)) {
                throw refusal(name, "is unknown; known are " + names, null);
            }
        }
    }

    @SuppressWarnings("UnusedException") // The cause would quote the text, which may be a tag.
    static long parseNumber(String name, String text) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw refusal(name, "needs a whole number of 64 bits", null);
        }
    }

    static IllegalArgumentException refusal(String name, String problem, @Nullable Throwable cause) {
        return new IllegalArgumentException("The field '" + name + "' " + problem, cause);
    }

    private static String decode(String name, byte[] value) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(value)).toString();
        } catch (CharacterCodingException e) {
            throw refusal(name, "is not UTF-8", e);
        }
    }
}
