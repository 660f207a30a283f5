package dev.tsubu.testkit.sample;

import static dev.tsubu.spi.Capability.COMPARE_AND_DELETE;
import static dev.tsubu.spi.Capability.COMPARE_AND_SET;
import static dev.tsubu.spi.Capability.INSERT;

import dev.tsubu.MapperException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The smallest useful driver, as a third party would write one. */
class MapDriver implements Driver {
    private final Map<ByteBuffer, Item> items = new HashMap<>();
    private long lastToken;
    private boolean closed;

    @Override
    public String name() {
        return "map";
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(INSERT, COMPARE_AND_SET, COMPARE_AND_DELETE);
    }

    @Override
    public int maxValueBytes() {
        return Integer.MAX_VALUE;
    }

    @Override
    public synchronized Item get(byte[] key, Deadline deadline) {
        ping(deadline);
        return items.get(ByteBuffer.wrap(key));
    }

    @Override
    public List<Item> getAll(List<byte[]> keys, Deadline deadline) {
        return keys.stream().map(key -> get(key, deadline)).toList();
    }

    @Override
    public synchronized boolean write(Write write, Deadline deadline) {
        if (!capabilities().containsAll(write.needs())) {
            throw new UnsupportedByStoreException("The map driver cannot apply a write that needs " + write.needs());
        }
        if (!conditionHolds(write, get(write.key(), deadline))) {
            return false;
        }
        if (write.value() == null) {
            return items.remove(ByteBuffer.wrap(write.key())) != null;
        }
        items.put(ByteBuffer.wrap(write.key()), new Item(write.value(), ++lastToken, 0));
        return true;
    }

    boolean conditionHolds(Write write, Item current) {
        if (write.expected() != null) {
            return current != null && current.token() == write.expected().token();
        }
        return current == null || !write.onlyIfAbsent();
    }

    @Override
    public List<WriteResult> writeAll(List<Write> writes, Deadline deadline) {
        List<WriteResult> results = new ArrayList<>();
        for (Write write : writes) {
            try {
                results.add(WriteResult.of(write(write, deadline)));
            } catch (MapperException e) {
                results.add(WriteResult.failed(e));
            }
        }
        return results;
    }

    @Override
    public synchronized void ping(Deadline deadline) {
        if (closed) {
            throw new StoreUnavailableException("The map driver is closed");
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
    }
}
