package dev.tsubu.redis.client.internal;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What connections take from their surroundings, so that a test can replace it.
 *
 * @param resolver looks up host names
 * @param nanoTime the clock that tells how long a connection has been idle
 * @param spinners makes one for each pool
 */
public record Network(Resolver resolver, LongSupplier nanoTime, Supplier<Spinner> spinners) {
    /** The JVM's resolver and clock. */
    public static final Network SYSTEM = new Network(
            (host, port) -> Stream.of(InetAddress.getAllByName(host))
                    .map(address -> new InetSocketAddress(address, port))
                    .toList(),
            System::nanoTime);

    /** Creates surroundings in which threads sleep at once. */
    public Network(Resolver resolver, LongSupplier nanoTime) {
        this(resolver, nanoTime, () -> Spinner.NONE);
    }

    public Network with(Supplier<Spinner> otherSpinners) {
        return new Network(resolver, nanoTime, otherSpinners);
    }

    /** Looks up a host, and may block. */
    @FunctionalInterface
    public interface Resolver {
        /** Returns at least one address. */
        List<InetSocketAddress> resolve(String host, int port) throws UnknownHostException;
    }
}
