package dev.tsubu.internal.commit;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Lines up this process's threads on a key that they are fighting over, so that none starves and few attempts are
 * wasted. Only compare-and-set makes a write right: a thread that has waited too long goes ahead without the lock.
 */
public final class KeyLocks {
    private final Map<String, Line> lines = new ConcurrentHashMap<>();
    private final long patienceNanos;

    public KeyLocks(Duration timeout) {
        this.patienceNanos = timeout.toNanos() / 4;
    }

    boolean isContended(String key) {
        return lines.containsKey(key);
    }

    /** Waits for the key's lock, and returns what releases it. An interrupt ends the wait and stays set. */
    public Runnable lock(String key) {
        Line line = lines.compute(key, (unused, old) -> (old == null ? new Line() : old).joined());
        boolean locked = line.await(patienceNanos);
        return () -> {
            if (locked) {
                line.lock.unlock();
            }
            lines.computeIfPresent(key, (unused, old) -> --old.members == 0 ? null : old);
        };
    }

    private static final class Line {
        final ReentrantLock lock = new ReentrantLock(true);
        // Guarded by the map's own lock on the key.
        int members;

        Line joined() {
            members++;
            return this;
        }

        boolean await(long nanos) {
            try {
                return lock.tryLock(nanos, TimeUnit.NANOSECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return false;
            }
        }
    }
}
