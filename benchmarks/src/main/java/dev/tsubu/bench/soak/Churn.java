package dev.tsubu.bench.soak;

import dev.tsubu.Mapper;
import dev.tsubu.bench.Bench;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.DriverProvider;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.ScanSupport;
import dev.tsubu.spi.ScanSupport.Scanned;
import dev.tsubu.spi.StoreUri;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;

/** Makes, renews and looks up short-lived sessions in one store, at a steady rate. */
final class Churn implements AutoCloseable {

    private static final int SESSIONS_A_STEP = 100;
    private static final Duration STEP = Duration.ofMillis(100);
    private static final int SESSIONS_A_USER = 500;
    private static final String STATE = "x".repeat(2_000);
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final String title;
    private final Driver driver;
    private final Mapper mapper;
    private final SessionTable sessions;

    Churn(String title, String address) {
        StoreUri uri = StoreUri.parse(address);
        this.title = title;
        this.driver = ServiceLoader.load(DriverProvider.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(provider -> provider.schemes().contains(uri.scheme()))
                .findFirst()
                .orElseThrow()
                .open(uri, Clock.systemUTC());
        this.mapper = Mapper.builder(driver).timeout(TIMEOUT).build();
        this.sessions = SessionTable.open(mapper);
    }

    String title() {
        return title;
    }

    /** Runs until the deadline, and throws if a finder misses a living row. */
    void run(Duration life, Deadline end) {
        Deque<Session> toRenew = new ArrayDeque<>();
        long made = 0;
        do {
            Deadline nextStep = Deadline.after(STEP);
            Instant until = Instant.now().plus(life);
            List<Session> batch = LongStream.range(made, made + SESSIONS_A_STEP)
                    .mapToObj(id -> new Session(id, "token" + id, id / SESSIONS_A_USER, until, STATE))
                    .toList();
            made += SESSIONS_A_STEP;
            sessions.putAll(batch);
            // One of each batch is kept alive well past its first expiry, so that upkeep meets living rows.
            toRenew.add(batch.get(0));
            if (toRenew.size() > 100) {
                toRenew.remove();
            }
            long step = made / SESSIONS_A_STEP;
            toRenew.stream()
                    .filter(session -> session.id() / SESSIONS_A_STEP % 10 == step % 10)
                    .forEach(session -> renewAndFind(session, until));
            LockSupport.parkNanos(nextStep.remainingNanos());
        } while (!end.hasPassed());
    }

    /** Counts the keys of the store and the members of its ordered sets. */
    long keysAndMembers() {
        OrderedSetSupport sets = (OrderedSetSupport) driver;
        byte[] all = new byte[0];
        Deadline deadline = Deadline.after(TIMEOUT);
        long count = 0;
        Batches<Scanned> keys = ((ScanSupport) driver).scan(all);
        for (List<Scanned> batch = keys.next(deadline); batch != null; batch = keys.next(deadline)) {
            count += batch.size();
        }
        Batches<byte[]> names = sets.scanSets(all);
        for (List<byte[]> batch = names.next(deadline); batch != null; batch = names.next(deadline)) {
            for (byte[] set : batch) {
                List<byte[]> members = sets.range(set, all, null, false, 1000, deadline);
                while (!members.isEmpty()) {
                    count += members.size();
                    byte[] last = members.get(members.size() - 1);
                    members = sets.range(set, Arrays.copyOf(last, last.length + 1), null, false, 1000, deadline);
                }
            }
        }
        return count;
    }

    @Override
    public void close() {
        mapper.close();
    }

    private void renewAndFind(Session session, Instant until) {
        long id = session.id();
        sessions.update(id, stored -> stored.renewedUntil(until));
        boolean found = sessions.findByToken(session.token()).isPresent()
                && sessions.findByUser(session.user()).range(id, id + 1).stream()
                                .count()
                        == 1;
        // No key is used twice, so a row that is there now was there during the finders.
        Bench.check(found || sessions.get(id).isEmpty(), title + ": a finder missed a living row");
    }
}
