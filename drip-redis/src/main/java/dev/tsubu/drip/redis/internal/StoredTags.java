package dev.tsubu.drip.redis.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.drip.Latest;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tags as Redis holds them: UTF-8, with the bytes 00 and 01 written as 01 01 and 01 02. That keeps their order, and
 * frees 00 to end a tag, so the entries of a tag sort together and before those of any longer one.
 */
final class StoredTags {
    private static final Pattern TERMINATOR = Pattern.compile("\0");

    private StoredTags() {}

    /** Returns the empty text for null, which the scripts take for all entries. */
    static String escape(@Nullable String tag) {
        return tag == null ? "" : tag.replace("\1", "\1\2").replace("\0", "\1\1");
    }

    static String join(List<String> tags) {
        StringBuilder joined = new StringBuilder();
        tags.forEach(tag -> joined.append(escape(tag)).append('\0'));
        return joined.toString();
    }

    static List<String> split(byte[] joined) {
        return TERMINATOR
                .splitAsStream(new String(joined, UTF_8))
                .filter(tag -> !tag.isEmpty())
                .map(tag -> tag.replace("\1\1", "\0").replace("\1\2", "\1"))
                .toList();
    }

    /** Returns each condition as a member of the index is written: tag, terminator, big-endian key. */
    static byte[] conditions(List<Latest> conditions) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (Latest condition : conditions) {
            out.writeBytes((escape(condition.tag()) + '\0').getBytes(UTF_8));
            out.writeBytes(
                    ByteBuffer.allocate(Long.BYTES).putLong(condition.key()).array());
        }
        return out.toByteArray();
    }
}
