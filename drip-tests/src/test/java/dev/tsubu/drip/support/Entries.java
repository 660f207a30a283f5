package dev.tsubu.drip.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.drip.Entry;
import java.util.List;

/** Entries whose values are text. */
public final class Entries {
    public static final byte[] TOMBSTONE = {};

    private Entries() {}

    public static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    public static String text(Entry entry) {
        return new String(entry.value(), UTF_8);
    }

    public static Entry entry(long key, String value, String... tags) {
        return new Entry(key, bytes(value), List.of(tags));
    }

    public static List<Long> keys(List<Entry> entries) {
        return entries.stream().map(Entry::key).toList();
    }

    public static List<String> texts(List<Entry> entries) {
        return entries.stream().map(Entries::text).toList();
    }
}
