package dev.tsubu.spring;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.cache.interceptor.SimpleKey;

/** Turns the key of a cached call into text, which is the same in every process and differs for any other key. */
final class CacheKey {
    /** Longer text is replaced by its digest, so that no argument is too long for a store's keys. */
    private static final int LONGEST = 200;

    private CacheKey() {}

    /**
     * Returns text such as {@code long=42}, or {@code (10=string=ada,5=int=7,)} with the length of each part.
     *
     * @throws IllegalArgumentException if the key is of another type than those that a cache takes
     */
    static String of(Object key) {
        String text = textOf(key);
        if (text.length() <= LONGEST && StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
            return text;
        }
        // UTF-8 would turn every unpaired surrogate into the same byte.
        ByteBuffer chars = ByteBuffer.allocate(Character.BYTES * text.length());
        chars.asCharBuffer().put(text);
        return "sha256=" + Base64.getUrlEncoder().withoutPadding().encodeToString(Digest.sha256(chars.array()));
    }

    private static String textOf(@Nullable Object key) {
        if (key == null) {
            return "null";
        } else if (key instanceof SimpleKey several) {
            // It has no accessor, and its toString does not tell ("a, b") from ("a", "b").
            Object parts = new DirectFieldAccessor(several).getPropertyValue("params");
            return "(" + joined(Arrays.asList((Object[]) Objects.requireNonNull(parts))) + ")";
        } else if (key instanceof List<?> list) {
            return "[" + joined(list) + "]";
        } else if (key instanceof Enum<?> constant) {
            return "enum=" + constant.getDeclaringClass().getName() + "." + constant.name();
        }
        Scalar scalar = Scalar.of(key);
        if (scalar == null) {
            throw new IllegalArgumentException(
                    "Cannot use a " + key.getClass().getName() + " in the key of a cache."
                            + " A key is made of text, numbers, enums, times and other scalars. Name them, as in key = \"#user.id\"");
        }
        return scalar.label() + "=" + scalar.print(key);
    }

    private static String joined(List<?> parts) {
        StringBuilder joined = new StringBuilder();
        for (Object part : parts) {
            String text = textOf(part);
            joined.append(text.length()).append('=').append(text).append(',');
        }
        return joined.toString();
    }
}
