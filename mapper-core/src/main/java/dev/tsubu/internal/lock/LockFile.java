package dev.tsubu.internal.lock;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tsubu.SchemaMismatchException;
import dev.tsubu.internal.schema.DescriptorParser;
import dev.tsubu.internal.schema.DescriptorPrinter;
import dev.tsubu.internal.schema.DescriptorText;
import dev.tsubu.internal.schema.LineTokens;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;

/** The contents of a schema lock file. Immutable. */
public final class LockFile {
    static final LockFile EMPTY = new LockFile(new TreeMap<>());

    private static final String HEADER = "tsubu-lock";
    private static final String VERSION = "1";
    private static final String PREAMBLE =
            "# Kept by SchemaLock.verify. Check it in; comments of your own are not kept.\n" + HEADER + " " + VERSION
                    + "\n";
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final Pattern CONFLICT_MARKER = Pattern.compile("<{7}|={7}|>{7}|\\|{7}");

    private final SortedMap<String, LockedModel> models;

    LockFile(SortedMap<String, LockedModel> models) {
        this.models = Collections.unmodifiableSortedMap(models);
    }

    /**
     * Reads a lock file.
     *
     * @throws SchemaMismatchException naming the line, if the file is malformed
     * @throws UncheckedIOException if it is missing or cannot be read
     */
    public static LockFile read(Path file) {
        String failure = "Cannot read the schema lock " + file + ": ";
        try {
            return parse(textOf(Files.readAllBytes(file)));
        } catch (IllegalArgumentException e) {
            throw new SchemaMismatchException(failure + e.getMessage(), null, e);
        } catch (CharacterCodingException e) {
            throw new SchemaMismatchException(failure + "it is not UTF-8 text; save it as UTF-8", null, e);
        } catch (IOException e) {
            throw new UncheckedIOException(failure + e, e);
        }
    }

    /**
     * Returns the models by name, in order. Those marked as removed are among them, since their rows may remain.
     *
     * <p>Key columns come first, in key order, and then the others by id and stored name.
     */
    public SortedMap<String, ModelDescriptor> models() {
        SortedMap<String, ModelDescriptor> descriptors = new TreeMap<>();
        models.forEach((name, locked) -> descriptors.put(name, locked.model()));
        return descriptors;
    }

    SortedMap<String, LockedModel> lockedModels() {
        return models;
    }

    String print() {
        return models.values().stream().map(model -> "\n" + model.print()).collect(joining("", PREAMBLE, ""));
    }

    /** Replaces the file in one step, so that a failure or a crash leaves the old one whole. */
    void write(Path file) {
        try {
            Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
            Path folder = target.getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            // Not createTempFile, whose owner-only permissions would pass to the lock.
            Path draft = target.resolveSibling(".tsubu-" + UUID.randomUUID() + ".tmp");
            try {
                Files.writeString(
                        draft,
                        print(),
                        StandardOpenOption.CREATE_NEW,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.SYNC);
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write the schema lock " + file + ": " + e, e);
        }
    }

    /** Windows PowerShell saves text as UTF-16, with a byte order mark: FE and FF, which UTF-8 never holds. */
    private static String textOf(byte[] bytes) throws CharacterCodingException {
        Charset charset = bytes.length > 0 && (bytes[0] & 0xfe) == 0xfe ? UTF_16 : UTF_8;
        return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    }

    private static LockFile parse(String text) {
        List<LineTokens> lines = significantLines(text);
        if (lines.isEmpty()) {
            return EMPTY;
        }
        DescriptorText.readHeader(lines.get(0), HEADER, VERSION);
        SortedMap<String, LockedModel> models = new TreeMap<>();
        int start = 1;
        while (start < lines.size()) {
            int end = start + 1;
            while (end < lines.size() && !startsModel(lines.get(end))) {
                end++;
            }
            LockedModel locked = parseModel(lines.get(start), lines.subList(start + 1, end));
            if (models.put(locked.model().name(), locked) != null) {
                throw lines.get(start).mistake("the model " + locked.model().name() + " is listed twice");
            }
            start = end;
        }
        return new LockFile(models);
    }

    private static boolean startsModel(LineTokens line) {
        return line.startsWith("model") || line.startsWith("removed", "model");
    }

    private static LockedModel parseModel(LineTokens first, List<LineTokens> rest) {
        boolean gone = first.take("removed");
        DescriptorParser parser = new DescriptorParser(first);
        List<Removed> removed = new ArrayList<>();
        Set<RetiredLayout> former = new HashSet<>();
        for (LineTokens line : rest) {
            if (line.take("removed")) {
                removed.add(readRemoved(parser, line));
            } else if (line.take("formerly")) {
                former.add(readLayout(parser.currentType(), line));
            } else {
                parser.read(line);
            }
        }
        return new LockedModel(parser.finish(), List.copyOf(removed), Set.copyOf(former), gone);
    }

    /** Reads what follows the word {@code removed}. */
    private static Removed readRemoved(DescriptorParser parser, LineTokens line) {
        String kind = DescriptorPrinter.memberKeyword(parser.currentType());
        if (!line.take(kind)) {
            throw line.expected("'" + kind + "'");
        }
        String name = line.next("a name");
        Removed removed = new Removed(parser.currentType(), name, parser.storedKey(line, name));
        line.expectEnd();
        return removed;
    }

    /** Reads what follows the word {@code formerly}. */
    private static RetiredLayout readLayout(StoredType owner, LineTokens line) {
        for (RetiredLayout.Layout layout : RetiredLayout.Layout.values()) {
            if (line.take(DescriptorPrinter.keyword(layout))) {
                line.expectEnd();
                return new RetiredLayout(owner, layout);
            }
        }
        throw line.expected("'ignore-null' or 'keys-in-value'");
    }

    private static List<LineTokens> significantLines(String text) {
        List<String> lines =
                text.substring(text.startsWith(BYTE_ORDER_MARK) ? 1 : 0).lines().toList();
        List<LineTokens> significant = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).strip();
            LineTokens words = new LineTokens(line, i + 1);
            if (CONFLICT_MARKER.matcher(line).lookingAt()) {
                throw words.mistake("a merge conflict is unresolved. Keep the lines of both sides, and if both"
                        + " took one id, give another to the column that is not yet deployed");
            }
            if (!line.isEmpty() && !line.startsWith("#")) {
                significant.add(words);
            }
        }
        return significant;
    }
}
