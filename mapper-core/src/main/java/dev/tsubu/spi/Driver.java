package dev.tsubu.spi;

import dev.tsubu.LimitExceededException;
import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.UnsupportedByStoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A store of bytes under keys. A driver never sees a schema. Implementations are thread-safe.
 *
 * <p>Keys are UTF-8 of at most 4 KiB, with no space, control byte or DEL. Every method keeps these rules:
 *
 * <ul>
 *   <li>It returns or throws by its deadline, and a failure never looks like an absent key.
 *   <li>A read may be tried again within the deadline. A write that may have been applied is never sent again.
 *   <li>It throws {@link StoreUnavailableException} if nothing was changed, and {@link OutcomeUnknownException} if a
 *       write was sent and not answered. An interrupted caller may get either, and keeps its interrupt flag.
 *   <li>Once a key has been reported absent, no write that is conditional on an earlier read of it succeeds, unless
 *       the same bytes were stored again.
 *   <li>Messages say what went wrong with which server, and hold no key, value or password. The mapper adds the
 *       table, the operation and what the caller may assume.
 * </ul>
 */
public interface Driver extends AutoCloseable {
    /** Returns the store's name for messages, such as {@code memcached}. */
    String name();

    /** Returns what this driver can do. It does no I/O and never changes. */
    Set<Capability> capabilities();

    /** Returns the size of the largest value that the store takes. The mapper's own limit is 16 MiB. */
    int maxValueBytes();

    /**
     * Returns whether {@link Write#ifUnchanged} compares the stored bytes and ignores the token. The mapper then need not
     * read back what it has just written, which saves round trips on indexed tables.
     */
    default boolean comparesValues() {
        return false;
    }

    /**
     * Returns whether a key can still be read after its expiry, as in a store that counts whole seconds. The mapper then
     * checks a row's {@code @ExpiresAt} itself.
     */
    default boolean expiresLate() {
        return false;
    }

    /** Returns the key's value, or null if it is absent. */
    @Nullable
    Item get(byte[] key, Deadline deadline);

    /** Reads up to 1,000 distinct keys in a pipeline. Returns a value or null for each, in order, or throws. */
    List<@Nullable Item> getAll(List<byte[]> keys, Deadline deadline);

    /**
     * Reads as {@link #getAll} does, for keys that are about to be rewritten or copied.
     *
     * <p>A driver without {@link Capability#KEEP_EXPIRY} overrides this if its store can tell when a key expires. It
     * must then honour {@link Write#keepingExpiry()} in a write that expects an item with an {@link Item#expiresAt()}.
     */
    default List<@Nullable Item> getAllWithExpiry(List<byte[]> keys, Deadline deadline) {
        return getAll(keys, deadline);
    }

    /**
     * Reads as {@link #getAll} does, for a caller that needs only one end of each value. The default gives whole values.
     * An empty value may be reported as absent.
     *
     * @param length how many bytes are needed from the start of a value or, if negative, from its end
     */
    default List<byte @Nullable []> peekAll(List<byte[]> keys, int length, Deadline deadline) {
        List<byte @Nullable []> values = new ArrayList<>(keys.size());
        for (Item item : getAll(keys, deadline)) {
            values.add(item == null ? null : item.value());
        }
        return values;
    }

    /**
     * Applies one write, by default as a batch of one.
     *
     * @return false if its condition did not hold, or if it deletes a key that was absent
     * @throws LimitExceededException if the store cannot take the value or the expiry; nothing was sent
     * @throws UnsupportedByStoreException if the write {@linkplain Write#needs() needs} what is not declared
     */
    default boolean write(Write write, Deadline deadline) {
        WriteResult result = writeAll(List.of(write), deadline).get(0);
        MapperException failure = result.failure();
        if (failure != null) {
            throw failure;
        }
        return result.applied();
    }

    /**
     * Applies up to 1,000 writes of distinct keys in a pipeline, each atomic by itself, in any order.
     *
     * @return a result for each write, in order. The method throws only if no write can have been applied
     */
    List<WriteResult> writeAll(List<Write> writes, Deadline deadline);

    /** Returns once every server that holds keys has answered. */
    void ping(Deadline deadline);

    /**
     * Returns if every server that holds keys would take a write now, and else throws what that write would. The default
     * puts the key and deletes it.
     *
     * @param key a key in the mapper's namespace. Neither it nor any key that starts with it holds anything of value
     * @param withSets whether the mapper also needs ordered sets
     */
    default void probeWrites(byte[] key, boolean withSets, Deadline deadline) {
        write(Write.put(key, new byte[1]), deadline);
        write(Write.delete(key), deadline);
    }

    /**
     * Tells a driver that works in the background where its warnings go, each a message and its cause or null. Until
     * then they go to {@link System.Logger}.
     */
    default void warnTo(BiConsumer<String, @Nullable Throwable> listener) {}

    /** Frees connections and threads. Calls under way and later calls fail. Closing twice does nothing. */
    @Override
    void close();
}
