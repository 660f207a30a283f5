package dev.tsubu.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a {@link Driver} whose store tells of changes to its keys, so that a near cache can keep their values. It
 * is no {@link Capability}: a driver that does not implement it has no near cache, and loses nothing else.
 */
public interface WatchSupport {
    /** Returns whether {@link #watch} works, for a driver that serves several kinds of store. It does no I/O. */
    default boolean canWatch() {
        return true;
    }

    /** Starts to watch the keys with a prefix, until the watch or the driver is closed. It waits for no server. */
    Watch watch(byte[] prefix, Listener listener);

    /** Hears of changes, on any thread. Its methods are quick, and do not call the driver. */
    interface Listener {
        /** The value or the expiry of a key may have changed. The key may lack the watched prefix. */
        void changed(byte[] key);

        /** Any key may have changed. */
        void allChanged();
    }

    /** Reads the keys of one prefix. Thread-safe. */
    interface Watch extends AutoCloseable {
        /** Reads as {@link Driver#getAll} does, and says for how long each result may be used. */
        List<Watched> getAll(List<byte[]> keys, Deadline deadline);

        /** Returns why the store refuses to tell of changes, or null if it has not. Reads then work, with no lease. */
        default @Nullable String refusal() {
            return null;
        }

        /** Frees what only this watch needs. Closing twice does nothing. */
        @Override
        void close();
    }

    /** The right to use the result of one read again, for as long as the listener has heard nothing of its key. */
    @FunctionalInterface
    interface Lease {
        /**
         * Returns whether, at a moment just past, the key had not expired, the driver was open, and the listener had
         * heard of each change that came after the read and over one second before that moment. It is called for every
         * hit, so it must be quick.
         *
         * @param nanoTime the moment, on {@link System#nanoTime()}
         */
        boolean holdsAt(long nanoTime);
    }

    /**
     * The result of reading one key.
     *
     * @param item null if the key is absent
     * @param lease null if the result may not be used again
     */
    record Watched(@Nullable Item item, @Nullable Lease lease) {}
}
