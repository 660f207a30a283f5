package dev.tsubu.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.ManualUpkeep;
import dev.tsubu.Mapper;
import dev.tsubu.internal.store.Drivers;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.ScanSupport;
import dev.tsubu.spi.StoreUri;
import dev.tsubu.spi.Write;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** One namespace of one store, for one test. Its mappers share only the store, as separate processes would. */
public final class Site implements AutoCloseable {
    public static final Duration TIMEOUT = Duration.ofSeconds(60);

    private final Stores store;
    private final String namespace;
    private final Driver driver;

    Site(Stores store, String uri, String namespace, Clock clock) {
        this.store = store;
        this.namespace = namespace;
        this.driver = Drivers.open(StoreUri.parse(uri + "&timeout=60s"), clock);
    }

    public Stores store() {
        return store;
    }

    public Driver driver() {
        return driver;
    }

    public boolean can(Capability capability) {
        return driver.capabilities().contains(capability);
    }

    /** Returns a new mapper, which needs no closing. */
    public Mapper mapper() {
        return builder(driver).build();
    }

    /** Starts a mapper on this namespace, through this site's driver or a {@link Tap} on it. It has no threads. */
    public Mapper.Builder builder(Driver through) {
        return ManualUpkeep.on(Mapper.builder(through)).namespace(namespace).timeout(TIMEOUT);
    }

    /** Returns a key of the namespace, such as {@code u:1}, as the store has it. */
    public byte[] key(String key) {
        return (namespace + key).getBytes(UTF_8);
    }

    /** Returns the bytes under a key, or null. */
    public byte[] read(String key) {
        Item item = driver.get(key(key), deadline());
        return item == null ? null : item.value();
    }

    public void write(String key, byte[] value) {
        driver.write(Write.put(key(key), value), deadline());
    }

    public void erase(String key) {
        driver.write(Write.delete(key(key)), deadline());
    }

    /** Removes every key and ordered set of the namespace, as a store that restarts empty does. */
    public void eraseAll() {
        drain(((ScanSupport) driver).scan(key("")))
                .forEach(found -> driver.write(Write.delete(found.key()), deadline()));
        OrderedSetSupport sets = (OrderedSetSupport) driver;
        for (byte[] set : drain(sets.scanSets(key("")))) {
            sets.removeAll(
                    members(nameOf(set)).stream()
                            .map(member -> new OrderedSetSupport.Member(set, member))
                            .toList(),
                    deadline());
        }
    }

    /** Returns the time that a key has left, or zero if it never expires. */
    public Duration ttlOf(String key) {
        return drain(((ScanSupport) driver).scan(key(key))).stream()
                .filter(found -> nameOf(found.key()).equals(key))
                .map(found -> Duration.ofMillis(found.ttlMillis()))
                .findFirst()
                .orElseThrow();
    }

    /** Returns every key and ordered set of the namespace, without the namespace. */
    public SortedSet<String> keys() {
        SortedSet<String> keys = new TreeSet<>();
        drain(((ScanSupport) driver).scan(key(""))).forEach(found -> keys.add(nameOf(found.key())));
        drain(((OrderedSetSupport) driver).scanSets(key(""))).forEach(set -> keys.add(nameOf(set)));
        return keys;
    }

    /** Returns the members of an ordered set, in order. */
    public List<byte[]> members(String set) {
        return ((OrderedSetSupport) driver).range(key(set), new byte[0], null, false, 1000, deadline());
    }

    public static Deadline deadline() {
        return Deadline.after(TIMEOUT);
    }

    @Override
    public void close() {
        driver.close();
    }

    @Override
    public String toString() {
        return store.name();
    }

    private String nameOf(byte[] key) {
        return new String(key, UTF_8).substring(namespace.length());
    }

    private static <T> List<T> drain(Batches<T> batches) {
        List<T> all = new ArrayList<>();
        for (List<T> batch = batches.next(deadline()); batch != null; batch = batches.next(deadline())) {
            all.addAll(batch);
        }
        return all;
    }
}
