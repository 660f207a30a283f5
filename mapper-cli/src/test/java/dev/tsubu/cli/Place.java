package dev.tsubu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.Mapper;
import dev.tsubu.internal.store.Drivers;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.ScanSupport;
import dev.tsubu.spi.ScanSupport.Scanned;
import dev.tsubu.spi.StoreUri;
import dev.tsubu.spi.Write;
import dev.tsubu.testkit.TestServer;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;

/** A namespace of its own in a store, as an application and as a raw client see it. */
record Place(String uri, String namespace) {
    private static final AtomicLong PLACES = new AtomicLong();

    static Place in(TestServer server) {
        return in(server.uri());
    }

    static Place in(Path directory) {
        return in("drip:" + directory + "?sync=os");
    }

    static Place in(String store) {
        String namespace = "n" + PLACES.incrementAndGet() + "/";
        return new Place(store + (store.contains("?") ? "&" : "?") + "timeout=60s&namespace=" + namespace, namespace);
    }

    Place with(String option) {
        return new Place(uri + "&" + option, namespace);
    }

    void application(Consumer<Mapper> action) {
        try (Mapper mapper = Mapper.builder(uri).clock(new SkippingClock()).build()) {
            action.accept(mapper);
        }
    }

    void put(String key, String hex) {
        put(key, HexFormat.of().parseHex(hex), Function.identity());
    }

    void put(String key, byte[] value, Function<Write, Write> change) {
        try (Driver driver = driver()) {
            driver.write(change.apply(Write.put((namespace + key).getBytes(UTF_8), value)), deadline());
        }
    }

    String get(String key) {
        try (Driver driver = driver()) {
            Item item = driver.get((namespace + key).getBytes(UTF_8), deadline());
            return item == null ? null : HexFormat.of().formatHex(item.value());
        }
    }

    /** Returns every key, less the namespace, with its value in hex. */
    Map<String, String> contents() {
        return scan(found -> HexFormat.of().formatHex(found.item().value()));
    }

    /** Returns the first members of an ordered set, in hex. */
    List<String> members(String set) {
        try (Driver driver = driver()) {
            return ((OrderedSetSupport) driver)
                    .range((namespace + set).getBytes(UTF_8), new byte[0], null, false, 100, deadline()).stream()
                            .map(HexFormat.of()::formatHex)
                            .toList();
        }
    }

    Map<String, Duration> lifetimes() {
        return scan(found -> Duration.ofMillis(found.ttlMillis()));
    }

    @Override
    public String toString() {
        return uri;
    }

    private <T> Map<String, T> scan(Function<Scanned, T> part) {
        Map<String, T> all = new TreeMap<>();
        try (Driver driver = driver()) {
            Batches<Scanned> scan = ((ScanSupport) driver).scan(namespace.getBytes(UTF_8));
            for (List<Scanned> batch = scan.next(deadline()); batch != null; batch = scan.next(deadline())) {
                batch.forEach(found ->
                        all.put(new String(found.key(), UTF_8).substring(namespace.length()), part.apply(found)));
            }
        }
        return all;
    }

    private Driver driver() {
        return Drivers.open(StoreUri.parse(uri), Clock.systemUTC());
    }

    private static Deadline deadline() {
        return Deadline.after(Duration.ofSeconds(60));
    }
}
