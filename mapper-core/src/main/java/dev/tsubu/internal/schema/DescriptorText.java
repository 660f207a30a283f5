package dev.tsubu.internal.schema;

import java.util.List;

/**
 * A {@link ModelDescriptor} as text.
 *
 * <p>Generated code embeds this text and ships in users' jars, so every format version must stay readable.
 *
 * <pre>{@code
 * tsubu-schema 1
 * model u strip-keys ignore-null
 *   column id long primitive key
 *   column email #1 string required
 *   column tags #2 list<enum Tag> nullable
 *   column payment #3 sealed Payment nullable
 *   unique #1 ignore-case finder findByEmail
 *   index #2, #1 order-by id finder findByTagsAndEmail
 *   index * finder orderedByKey
 *   retired #6
 * embedded Card class
 *   column last4 #1 string required
 * enum Tag
 *   constant OTHER #1 unknown
 * sealed Payment
 *   subtype Card #1 embedded Card
 * }</pre>
 */
public final class DescriptorText {
    private static final String HEADER = "tsubu-schema";
    private static final String VERSION = "1";

    private DescriptorText() {}

    /** Returns the text of a model, in lines that each end with a line feed. */
    public static String print(ModelDescriptor model) {
        return HEADER + " " + VERSION + "\n" + DescriptorPrinter.print(model, type -> "");
    }

    /**
     * Reverses {@link #print}.
     *
     * @throws IllegalArgumentException naming the line, if the text is malformed or of a later format
     */
    public static ModelDescriptor parse(String text) {
        List<String> lines = text.lines().toList();
        readHeader(new LineTokens(lines.isEmpty() ? "" : lines.get(0), 1), HEADER, VERSION);
        DescriptorParser parser = new DescriptorParser(new LineTokens(lines.size() < 2 ? "" : lines.get(1), 2));
        for (int i = 2; i < lines.size(); i++) {
            parser.read(new LineTokens(lines.get(i), i + 1));
        }
        return parser.finish();
    }

    /** Checks the first line of a descriptor or a lock file. */
    public static void readHeader(LineTokens line, String header, String version) {
        if (!line.take(header)) {
            throw line.expected("'" + header + " " + version + "'");
        }
        if (!line.take(version)) {
            throw line.mistake("format " + LineTokens.name(line.next("a format version"))
                    + " is from a later release of Tsubu; upgrade tsubu-mapper-core");
        }
        line.expectEnd();
    }
}
