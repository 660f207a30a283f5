package dev.tsubu.driver.drip.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.CorruptRowException;
import dev.tsubu.drip.Entry;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How rows and ordered sets are laid out as entries; docs/drip-tables.md has the table.
 *
 * <p>A space separates the parts of a tag, because neither a key nor a set's name can hold one.
 */
final class Layout {
    static final long NEVER = Long.MAX_VALUE;

    private static final String ROW = "tsubu.row ";
    private static final String FEED = "tsubu.feed ";
    private static final String SET = "tsubu.set ";
    private static final byte LASTING = 0;
    private static final byte EXPIRING = 1;
    private static final int EXPIRING_HEADER = 1 + Long.BYTES;

    private Layout() {}

    /** Returns whether an entry is about a key: a row, a claim, or anything else that a write has stored. */
    static boolean isOfKey(Entry entry) {
        return !entry.tags().isEmpty() && entry.tags().get(0).startsWith(ROW);
    }

    /** Returns whether an entry is about a member of an ordered set. */
    static boolean isOfSet(Entry entry) {
        return !entry.tags().isEmpty()
                && entry.tags().get(0).startsWith(SET)
                && entry.tags().get(0).indexOf(' ', SET.length()) >= 0;
    }

    static String rowTag(byte[] key) {
        return ROW + new String(key, UTF_8);
    }

    static byte[] key(String rowTag) {
        return rowTag.substring(ROW.length()).getBytes(UTF_8);
    }

    /** Returns the tag of all rows whose keys agree with this row's up to the first colon, if it has one. */
    static @Nullable String feedTag(String rowTag) {
        int colon = rowTag.indexOf(':');
        return colon < 0 ? null : FEED + rowTag.substring(ROW.length(), colon);
    }

    static List<String> tags(String rowTag) {
        String feedTag = feedTag(rowTag);
        return feedTag == null ? List.of(rowTag) : List.of(rowTag, feedTag);
    }

    /** Returns an entry's value: a tombstone for a null row. */
    static byte[] value(byte @Nullable [] row, long expiresAt) {
        if (row == null) {
            return new byte[0];
        }
        ByteBuffer header = expiresAt == NEVER
                ? ByteBuffer.allocate(1 + row.length).put(LASTING)
                : ByteBuffer.allocate(EXPIRING_HEADER + row.length)
                        .put(EXPIRING)
                        .putLong(expiresAt);
        return header.put(row).array();
    }

    static boolean isTombstone(Entry entry) {
        return entry.value().length == 0;
    }

    /** Returns milliseconds since 1970, or {@link #NEVER}. */
    static long expiresAt(Entry entry) {
        return isExpiring(entry.value()) ? ByteBuffer.wrap(entry.value()).getLong(1) : NEVER;
    }

    static boolean hasRow(Entry entry) {
        return !isTombstone(entry) && (entry.value()[0] == LASTING || isExpiring(entry.value()));
    }

    /** Returns the row in an entry that is not a tombstone. */
    static byte[] row(Entry entry) {
        byte[] value = entry.value();
        if (!hasRow(entry)) {
            throw new CorruptRowException("Drip entry " + entry.key() + " has a row's tag but not its layout:"
                    + " a newer Tsubu or another program wrote it");
        }
        return Arrays.copyOfRange(value, value[0] == LASTING ? 1 : EXPIRING_HEADER, value.length);
    }

    /** Returns what the tags of all sets whose names start with {@code prefix} start with. */
    static String setsPrefix(byte[] prefix) {
        return SET + new String(prefix, UTF_8);
    }

    /** Latin-1 turns each byte into the code point of its value, so tags sort as their members do. */
    static String memberTag(byte[] set, byte[] member) {
        return setsPrefix(set) + ' ' + new String(member, ISO_8859_1);
    }

    /** Returns the least text above the tags of all members of a set, which is below those of every later set. */
    static String afterSet(byte[] set) {
        return setsPrefix(set) + '!';
    }

    static String setName(String memberTag) {
        return memberTag.substring(SET.length(), memberTag.indexOf(' ', SET.length()));
    }

    static byte[] member(String memberTag) {
        return memberTag.substring(memberTag.indexOf(' ', SET.length()) + 1).getBytes(ISO_8859_1);
    }

    static byte[] memberValue(boolean present) {
        return value(present ? new byte[0] : null, NEVER);
    }

    private static boolean isExpiring(byte[] value) {
        return value.length >= EXPIRING_HEADER && value[0] == EXPIRING;
    }
}
