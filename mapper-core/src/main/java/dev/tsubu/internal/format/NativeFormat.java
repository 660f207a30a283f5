package dev.tsubu.internal.format;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.format.perl.PerlRows;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Escaped keys, and rows stored as they are. */
final class NativeFormat implements RowFormat {
    @Override
    public String joinKey(List<String> parts) {
        if (parts.size() == 1) {
            return KeyText.escape(parts.get(0));
        }
        StringJoiner joined = new StringJoiner(":");
        parts.forEach(part -> joined.add(KeyText.escape(part)));
        return joined.toString();
    }

    @Override
    public List<String> splitKey(String joined) {
        if (joined.indexOf(':') < 0) {
            return List.of(KeyText.unescape(joined));
        }
        return Arrays.stream(joined.split(":", -1)).map(KeyText::unescape).toList();
    }

    @Override
    public byte[] toNative(Item stored) {
        if (stored.flags() != 0) {
            throw new CorruptRowException("it has flags " + Integer.toUnsignedString(stored.flags())
                    + ", so another client wrote it. " + PerlRows.FLAGS_ADVICE);
        }
        return stored.value();
    }

    @Override
    public Write toPut(byte[] key, byte[] row, @Nullable Item base) {
        return Write.put(key, row);
    }
}
