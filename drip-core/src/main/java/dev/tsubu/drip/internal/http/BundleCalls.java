package dev.tsubu.drip.internal.http;

import dev.tsubu.drip.Bundle;
import dev.tsubu.drip.DripOutcomeUnknownException;
import dev.tsubu.drip.DripUnsupportedException;
import java.time.Duration;
import java.util.List;

/** Sends bundles to a server that may be of release 0.1.0, which has none, and may be upgraded at any time. */
final class BundleCalls {
    /** A server that refuses a path hangs up on a long body, which would leave the outcome unknown. */
    private static final int SHORT_BODY_BYTES = 16 << 10;

    /** How long a refusal is believed, since each one costs a connection. */
    private static final long REFUSAL_NANOS = Duration.ofSeconds(1).toNanos();

    private final Transport transport;
    private volatile boolean accepted;
    private volatile long refusedUntil = System.nanoTime();

    BundleCalls(Transport transport) {
        this.transport = transport;
    }

    Reply send(List<Bundle> bundles, Duration timeout) {
        long start = System.nanoTime();
        if (start - refusedUntil < 0) {
            throw unsupported();
        }
        byte[] request = FormCodec.encode(BundleLines.of(bundles));
        if (!accepted && request.length > SHORT_BODY_BYTES) {
            try {
                exchange(new byte[0], timeout);
            } catch (DripOutcomeUnknownException e) {
                throw transport.failure(Operation.BUNDLES, false, "no reply to a call without bundles", e);
            }
            return exchange(request, timeout.minusNanos(System.nanoTime() - start));
        }
        return exchange(request, timeout);
    }

    private Reply exchange(byte[] request, Duration timeout) {
        Reply reply = transport.exchange(Operation.BUNDLES, request, Duration.ZERO, timeout);
        accepted = reply.result().equals(Reply.OK);
        if (reply.status() == 404 && reply.result().equals(Reply.REFUSED)) {
            refusedUntil = System.nanoTime() + REFUSAL_NANOS;
            throw unsupported();
        }
        return reply;
    }

    private DripUnsupportedException unsupported() {
        return new DripUnsupportedException(
                transport.describe(Operation.BUNDLES, "its release has no bundles, so upgrade it; nothing was changed"),
                null);
    }
}
