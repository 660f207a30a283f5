package dev.tsubu.drip.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.drip.Bundle;
import dev.tsubu.drip.DripCompactedException;
import dev.tsubu.drip.DripCorruptException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import dev.tsubu.drip.internal.spi.Append;
import dev.tsubu.drip.internal.spi.Bounds;
import dev.tsubu.drip.internal.spi.Page;
import dev.tsubu.drip.internal.spi.PagedBackend;
import dev.tsubu.drip.internal.spi.Read;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The client's side of each operation. */
final class HttpBackend extends PagedBackend {
    private final Transport transport;
    private final BundleCalls bundles;

    HttpBackend(Transport transport) {
        this.transport = transport;
        bundles = new BundleCalls(transport);
    }

    @Override
    public long[] append(List<Append> batch, Duration timeout) {
        byte[] request = FormCodec.encode(batch.stream().map(Wire::form).toList());
        return lines(Operation.WRITE, transport.exchange(Operation.WRITE, request, Duration.ZERO, timeout)).stream()
                .mapToLong(Wire::appendResult)
                .toArray();
    }

    @Override
    public long[] appendBundles(List<Bundle> batch, Duration timeout) {
        return lines(Operation.BUNDLES, bundles.send(batch, timeout)).stream()
                .mapToLong(Wire::appendResult)
                .toArray();
    }

    @Override
    public @Nullable Entry fetch(long key, Duration timeout) {
        List<Form> lines = call(Operation.FETCH, new Form().add("key", key), timeout);
        return lines.isEmpty() ? null : Wire.entry(lines.get(0));
    }

    @Override
    protected ReadPage readPage(Read read, Duration timeout) {
        // Rounded up, or the last millisecond of a wait would be spent on empty polls.
        long wait = Math.min(read.maxWait().plusNanos(999_999).toMillis(), Wire.MAX_WAIT.toMillis());
        Form request = new Form()
                .add("after", read.after())
                .add("tag", read.tag())
                .add("n", read.n())
                .add("wait", wait)
                .add("horizon", read.knownHorizon());
        Reply reply = transport.exchange(
                Operation.READ, FormCodec.encode(List.of(request)), Duration.ofMillis(wait), timeout);
        if (reply.result().equals(Reply.COMPACTED)) {
            throw new DripCompactedException(
                    read.after(), FormCodec.decode(reply.body()).get(0).number("horizon"));
        }
        List<Form> lines = lines(Operation.READ, reply);
        return new ReadPage(page(lines, Wire::entry), lines.get(0).number("horizon"));
    }

    @Override
    public Page<Entry> beforePage(long key, @Nullable String tag, int n, Duration timeout) {
        Form request = new Form().add("key", key).add("tag", tag).add("n", n);
        return page(call(Operation.BEFORE, request, timeout), Wire::entry);
    }

    @Override
    public List<@Nullable Entry> newestPage(List<String> tags, Duration timeout) {
        List<@Nullable Entry> entries = new ArrayList<>();
        for (Form line : call(Operation.NEWEST, new Form().addAll("tag", tags), timeout)) {
            entries.add(line.has("value") ? Wire.entry(line) : null);
        }
        return entries;
    }

    @Override
    public long[] newestKeys(List<String> tags, Duration timeout) {
        return call(Operation.NEWEST_KEYS, new Form().addAll("tag", tags), timeout).stream()
                .mapToLong(line -> line.number("key"))
                .toArray();
    }

    @Override
    public Page<TagHead> scanPage(TagRange range, int limit, Duration timeout) {
        Form request = new Form()
                .add("from", range.from())
                .add("to", range.toExclusive())
                .add("descending", range.descending())
                .add("n", limit);
        return page(call(Operation.SCAN, request, timeout), line -> new TagHead(line.text("of"), Wire.entry(line)));
    }

    @Override
    public @Nullable String adjacentTag(String tag, boolean before, Duration timeout) {
        List<Form> lines = call(before ? Operation.TAG_PREV : Operation.TAG_NEXT, new Form().add("tag", tag), timeout);
        return lines.isEmpty() ? null : lines.get(0).text("tag");
    }

    @Override
    public Bounds bounds(Duration timeout) {
        return Wire.bounds(call(Operation.BOUNDS, new Form(), timeout).get(0));
    }

    @Override
    public long drop(long[] keys, Duration timeout) {
        long horizon = 0;
        for (int start = 0; start < keys.length; start += Wire.MAX_DROP_KEYS) {
            Form request = new Form();
            Arrays.stream(keys, start, Math.min(keys.length, start + Wire.MAX_DROP_KEYS))
                    .forEach(key -> request.add("key", key));
            horizon = call(Operation.DROP, request, timeout).get(0).number("horizon");
        }
        return horizon;
    }

    @Override
    public void raise(Bounds bounds, Duration timeout) {
        call(Operation.RAISE, Wire.form(bounds), timeout);
    }

    @Override
    public void close() {
        transport.close();
    }

    private List<Form> call(Operation operation, Form request, Duration timeout) {
        return lines(
                operation, transport.exchange(operation, FormCodec.encode(List.of(request)), Duration.ZERO, timeout));
    }

    private List<Form> lines(Operation operation, Reply reply) {
        if (reply.result().equals(Reply.OK)) {
            return FormCodec.decode(reply.body());
        }
        if (reply.result().isEmpty()) {
            // A proxy that says 502 or 504 may have passed the request on first.
            String reason = "status " + reply.status() + " came from something that is not a Drip server";
            throw transport.failure(operation, reply.status() / 100 != 4, reason, null);
        }
        String reason = new String(reply.body(), UTF_8).strip();
        throw switch (reply.result()) {
            case Reply.REFUSED, Reply.UNAVAILABLE -> transport.failure(operation, false, reason, null);
            case Reply.CORRUPT -> new DripCorruptException(transport.describe(operation, reason), null);
            default -> transport.failure(operation, true, reason, null);
        };
    }

    private static <T> Page<T> page(List<Form> lines, Function<Form, T> parse) {
        return new Page<>(
                lines.stream().skip(1).map(parse).toList(), lines.get(0).flag("more"));
    }
}
