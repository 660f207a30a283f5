package dev.tsubu.drip.internal.http;

import dev.tsubu.drip.Bundle;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import dev.tsubu.drip.internal.spi.Append;
import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.Page;
import dev.tsubu.drip.internal.spi.Read;
import dev.tsubu.drip.internal.spi.Tags;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The server's side of each operation: checks the request, calls the backend without waiting, and caps the page. */
final class Answers {
    private final Backend backend;
    private final Duration timeout;

    Answers(Backend backend, Duration timeout) {
        this.backend = backend;
        this.timeout = timeout;
    }

    /** Returns the lines of the reply, or throws {@link IllegalArgumentException} before anything is changed. */
    List<Form> answer(Operation operation, List<Form> lines) {
        lines.forEach(line -> line.allowOnly(operation.fields()));
        if (lines.size() > 1 && operation != Operation.WRITE && operation != Operation.BUNDLES) {
            throw new IllegalArgumentException("Only a write takes more than one line; write a line feed as %0A");
        }
        Form request = first(lines);
        return switch (operation) {
            case WRITE -> write(lines.isEmpty() ? List.of(request) : lines);
            case BUNDLES -> writeBundles(BundleLines.parse(lines));
            case FETCH -> fetch(request.number("key"));
            case READ -> read(parseRead(lines));
            case BEFORE -> before(request);
            case NEWEST -> newest(tags(request));
            case NEWEST_KEYS ->
                Arrays.stream(backend.newestKeys(tags(request), timeout))
                        .mapToObj(key -> new Form().add("key", key))
                        .toList();
            case SCAN -> scan(request);
            case TAG_NEXT, TAG_PREV -> adjacentTag(request.text("tag"), operation == Operation.TAG_PREV);
            case BOUNDS -> List.of(Wire.form(backend.bounds(timeout)));
            case DROP ->
                List.of(new Form().add("horizon", backend.drop(keys(request), timeout.plus(Backend.DROP_TIME))));
            case RAISE -> {
                backend.raise(Wire.bounds(request), timeout);
                yield List.of();
            }
        };
    }

    static Read parseRead(List<Form> lines) {
        Form request = first(lines);
        return new Read(
                request.number("after", 0),
                request.textOrNull("tag"),
                count(request),
                0,
                Duration.ofMillis(Math.min(request.number("wait", 0), Wire.MAX_WAIT.toMillis())),
                request.number("horizon", 0),
                Backend.BATCH_BYTES);
    }

    /** Returns whether the reply to a read has entries after its heading. */
    static boolean hasEntries(List<Form> reply) {
        return reply.size() > 1;
    }

    /** Reads what is there now, as {@code atLeast} is 0. */
    List<Form> read(Read read) {
        // Taken first: with a later one, the client could pass over a compaction between two pages.
        long horizon = backend.bounds(timeout).horizon();
        PageLines page = new PageLines(read.n());
        backend.read(read, timeout).forEach(page::add);
        return page.under(new Form().add("horizon", horizon));
    }

    private List<Form> write(List<Form> lines) {
        List<Append> batch = lines.stream().map(Wire::append).toList();
        checkBatch(batch.size(), batch.stream().mapToLong(Append::weight).sum(), "entries");
        return Arrays.stream(backend.append(batch, timeout))
                .mapToObj(Wire::appendResult)
                .toList();
    }

    private List<Form> writeBundles(List<Bundle> batch) {
        checkBatch(batch.size(), batch.stream().mapToLong(Bundle::size).sum(), "bundles");
        return batch.isEmpty()
                ? List.of()
                : Arrays.stream(backend.appendBundles(batch, timeout))
                        .mapToObj(Wire::appendResult)
                        .toList();
    }

    private List<Form> fetch(long key) {
        Entry entry = key < 1 || key > Drip.MAX_KEY ? null : backend.fetch(key, timeout);
        return entry == null ? List.of() : List.of(Wire.form(entry));
    }

    private List<Form> before(Form request) {
        String tag = request.textOrNull("tag");
        Tags.checkOptional(tag);
        long key = Math.max(1, Math.min(request.number("key", Drip.END), Drip.MAX_KEY + 1));
        PageLines page = new PageLines(count(request));
        while (page.room() > 0) {
            List<Entry> entries =
                    backend.beforePage(key, tag, page.room(), timeout).items();
            if (entries.isEmpty()) {
                break;
            }
            for (int i = entries.size() - 1; i >= 0; i--) {
                page.add(entries.get(i));
            }
            key = entries.get(0).key();
        }
        Collections.reverse(page.lines);
        return page.under(new Form());
    }

    private List<Form> newest(List<String> tags) {
        PageLines page = new PageLines(tags.size());
        while (page.room() > 0) {
            int done = page.lines.size();
            for (Entry entry : backend.newestPage(tags.subList(done, tags.size()), timeout)) {
                page.add(entry);
            }
        }
        return page.lines;
    }

    private List<Form> scan(Form request) {
        String from = Objects.requireNonNullElse(request.textOrNull("from"), "");
        TagRange range = new TagRange(from, request.textOrNull("to"), request.flag("descending"));
        PageLines page = new PageLines(count(request));
        while (page.room() > 0) {
            Page<TagHead> found = backend.scanPage(range, page.room(), timeout);
            List<TagHead> heads = found.items();
            heads.forEach(head -> page.add(head.entry()).add("of", head.tag()));
            // A second look could find the end of a bundle whose start the first one missed.
            if (!found.more()) {
                break;
            }
            range = range.after(heads.get(heads.size() - 1).tag());
        }
        return page.under(new Form());
    }

    private List<Form> adjacentTag(String tag, boolean before) {
        Tags.checkBound(tag);
        String found = backend.adjacentTag(tag, before, timeout);
        return found == null ? List.of() : List.of(new Form().add("tag", found));
    }

    private static Form first(List<Form> lines) {
        return lines.isEmpty() ? new Form() : lines.get(0);
    }

    private static int count(Form request) {
        long n = request.number("n", Backend.MAX_BATCH);
        if (n < 1) {
            throw Form.refusal("n", "is at least 1", null);
        }
        return (int) Math.min(n, Backend.MAX_BATCH);
    }

    private static List<String> tags(Form request) {
        List<String> tags = request.texts("tag");
        if (tags.isEmpty()) {
            throw Form.refusal("tag", "is missing", null);
        }
        tags.forEach(Tags::check);
        checkBatch(tags.size(), tags.stream().mapToLong(Tags::weight).sum(), "tags");
        return tags;
    }

    private static long[] keys(Form request) {
        long[] keys = request.texts("key").stream()
                .mapToLong(text -> Form.parseNumber("key", text))
                .toArray();
        if (keys.length < 1 || keys.length > Wire.MAX_DROP_KEYS) {
            throw Form.refusal("key", "is needed from 1 to " + Wire.MAX_DROP_KEYS + " times", null);
        }
        for (int i = 0; i < keys.length; i++) {
            if (keys[i] <= (i == 0 ? 0 : keys[i - 1]) || keys[i] > Drip.MAX_KEY) {
                throw Form.refusal("key", "must rise each time, from 1 to " + Drip.MAX_KEY, null);
            }
        }
        return keys;
    }

    private static void checkBatch(int size, long weight, String what) {
        if (size > Backend.MAX_BATCH || (size > 1 && weight > Backend.BATCH_BYTES)) {
            throw new IllegalArgumentException("A request has at most " + Backend.MAX_BATCH + " " + what
                    + ", and several weigh at most " + Backend.BATCH_BYTES + " bytes");
        }
    }

    /** The entries of a reply, up to a count and a size. */
    private static final class PageLines {
        // No less than a backend counts for an entry besides its value and tags, so a page that it cut short is full.
        private static final int ENTRY_WEIGHT = 64;

        private final List<Form> lines = new ArrayList<>();
        private final int limit;
        private long bytes;

        PageLines(int limit) {
            this.limit = limit;
        }

        Form add(@Nullable Entry entry) {
            Form line = entry == null ? new Form().add("key", 0) : Wire.form(entry);
            lines.add(line);
            if (entry != null) {
                bytes += ENTRY_WEIGHT + entry.value().length;
                bytes += entry.tags().stream().mapToLong(Tags::weight).sum();
            }
            return line;
        }

        int room() {
            return bytes >= Backend.BATCH_BYTES ? 0 : limit - lines.size();
        }

        List<Form> under(Form heading) {
            lines.add(0, heading.add("more", room() == 0));
            return lines;
        }
    }
}
