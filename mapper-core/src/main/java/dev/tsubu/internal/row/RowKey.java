package dev.tsubu.internal.row;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row's key, in each of its forms. */
public final class RowKey<K> {
    private final @Nullable K key;
    private final String text;
    private final byte[] bytes;

    RowKey(@Nullable K key, String text, byte[] bytes) {
        this.key = key;
        this.text = text;
        this.bytes = bytes;
    }

    public static List<byte[]> bytesOf(List<? extends RowKey<?>> keys) {
        List<byte[]> bytes = new ArrayList<>(keys.size());
        keys.forEach(key -> bytes.add(key.bytes()));
        return bytes;
    }

    /** Returns the user's key, or null if it came from the store and this schema has no such key. */
    public @Nullable K key() {
        return key;
    }

    /** Returns what an exception gives as the key. */
    public Object subject() {
        return key == null ? text : key;
    }

    /** Returns what follows {@code model:}. */
    public String text() {
        return text;
    }

    /** Returns the whole key in the store. */
    public byte[] bytes() {
        return bytes;
    }
}
