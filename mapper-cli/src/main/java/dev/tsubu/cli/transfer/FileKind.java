package dev.tsubu.cli.transfer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** Says what a file of the wrong kind looks like, so that a refusal can name the cause. It only peeks at the stream. */
final class FileKind {
    private static final int HEAD_BYTES = 1024;
    private static final Map<String, String> SIGNATURES = Map.of(
            "PK\3\4", "a spreadsheet (xlsx, ods) or another zip archive",
            "\320\317\21\340", "a spreadsheet (xls)",
            "\37\213", "a file that gzip has compressed");

    private FileKind() {}

    /** Returns what the stream looks like, if that is a spreadsheet or an archive. */
    static Optional<String> unlessText(BufferedInputStream in) throws IOException {
        String head = headOf(in);
        return SIGNATURES.entrySet().stream()
                .filter(signature -> head.startsWith(signature.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** Returns what the stream looks like, unless it is blank or starts as rows in JSON do. */
    static Optional<String> unlessJson(BufferedInputStream in) throws IOException {
        // Without its zeros and its byte order mark, the start of UTF-16 reads as that of UTF-8 does.
        String text = headOf(in).replace("\0", "").replaceFirst("^[\357\273\277\376\377]*\\s*", "");
        if (text.isEmpty() || text.startsWith("{") || text.startsWith("[")) {
            return Optional.empty();
        }
        return unlessText(in)
                .or(() -> Optional.of(
                        text.startsWith("<")
                                ? "XML or HTML"
                                : isTable(text)
                                        ? "CSV, or another table as text"
                                        : "text with a title, a comment or other words where the first row should be"));
    }

    private static boolean isTable(String text) {
        return !text.contains("{") && text.chars().anyMatch(c -> c == ',' || c == ';' || c == '\t');
    }

    private static String headOf(BufferedInputStream in) throws IOException {
        in.mark(HEAD_BYTES);
        String head = new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
        in.reset();
        return head;
    }
}
