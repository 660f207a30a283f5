package dev.tsubu.internal.index.maintenance;

import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.time.Duration;
import java.util.List;

/**
 * A key that tells other processes that a job is taken, and expires if its holder dies. It only saves work: every job is
 * safe when several processes do it at once.
 */
final class Lease {

    private static final byte[] TAKEN = RawValue.of(1).bytes();

    private final Store store;
    private final byte[] key;
    private final Duration life;

    Lease(Store store, byte[] key, Duration life) {
        this.store = store;
        this.key = key;
        this.life = life;
    }

    /** Returns false if another process has the job. */
    boolean take(Call call) {
        WriteResult result = send(Write.put(key, TAKEN).expiringIn(life).ifAbsent(), call);
        // A store that is full refuses the lease, and needs the job most of all.
        return result.applied() || result.failure() != null;
    }

    /** Starts its life again, if the store allows. */
    void renew(Call call) {
        send(Write.put(key, TAKEN).expiringIn(life), call);
    }

    /** Gives it up. If that fails, it expires. */
    void release(Call call) {
        send(Write.delete(key), call);
    }

    private WriteResult send(Write write, Call call) {
        return store.writeAll(List.of(write), call).get(0);
    }
}
