package dev.tsubu.examples.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Gives each file under a root a name that is its own, fits a key and is safe to print.
 *
 * <p>An ordinary name is the path below the root. Any other starts with a slash and is percent-encoded. Names come
 * from URIs, which keep every byte of a path in any locale; {@code Path.toString()} does not.
 */
final class Names {
    // A key may triple each byte when it escapes it, and holds 4 KiB.
    private static final int MAX_BYTES = 1_200;
    private static final int SHOWN_OF_LONG_NAME = 200;
    private static final Pattern UNDECODABLE_OR_CONTROL = Pattern.compile("[\\x{FFFD}\\p{Cc}]");

    private final String root;

    Names(Path root) {
        this.root = root.toUri().toASCIIString();
    }

    /** Returns an id of the root, which keeps several trees apart in one store. */
    String tree() {
        return Long.toUnsignedString(fingerprint(root), Character.MAX_RADIX);
    }

    String of(Path file) {
        String escaped =
                "/" + file.toUri().toASCIIString().substring(root.length()).replaceFirst("/$", "");
        String plain = URI.create(escaped).getPath().substring(1);
        String name = UNDECODABLE_OR_CONTROL.matcher(plain).find() ? escaped : plain;
        return name.getBytes(UTF_8).length <= MAX_BYTES
                ? name
                : escaped.substring(0, SHOWN_OF_LONG_NAME) + "...#" + digest(escaped);
    }

    static boolean isOdd(String name) {
        return name.startsWith("/");
    }

    static long fingerprint(String text) {
        UUID digest = digest(text);
        return digest.getMostSignificantBits() ^ digest.getLeastSignificantBits();
    }

    private static UUID digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
    }
}
