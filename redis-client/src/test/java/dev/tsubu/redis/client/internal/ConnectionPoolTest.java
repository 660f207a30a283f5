package dev.tsubu.redis.client.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.redis.client.internal.RedisException.Kind;
import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.FaultProxy.Fault;
import dev.tsubu.testkit.TestServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** Puts callers in one pipeline on purpose. BLPOP is a call that the server answers when the test says so. */
class ConnectionPoolTest {
    private final TestServer server = TestServer.redis();
    private final Jedis admin = new Jedis("127.0.0.1", server.port(), 60_000);
    private final Node node = nodeAt(server.port());

    private volatile boolean timeIsUp;
    /** A limit that passes when the test says so. Until then, its caller looks at it every few milliseconds. */
    private final TimeLimit alarm = () -> timeIsUp ? 0 : 5_000_000;

    @AfterEach
    void close() {
        node.close();
        admin.close();
        server.close();
    }

    @Test
    void interruptedLeaderLeavesItsFollowerUnharmed() {
        occupyEveryConnection();
        Caller leader = queue(patient(), "BLPOP gate 0");
        Caller follower = queue(patient(), "INCR n");
        sendTheQueue();

        leader.thread.interrupt();
        assertThat(leader.failure().kind()).isEqualTo(Kind.IN_DOUBT);
        admin.rpush("gate", "open");

        assertThat(leader.keptInterrupt).isTrue();
        assertThat(follower.result()).isEqualTo(1L);
    }

    @Test
    void followerOutlastsTheDeadlineOfItsLeader() {
        occupyEveryConnection();
        Caller leader = queue(alarm, "BLPOP gate 0");
        Caller follower = queue(patient(), "INCR n");
        sendTheQueue();

        timeIsUp = true;
        assertThat(leader.failure().kind()).isEqualTo(Kind.IN_DOUBT);
        admin.rpush("gate", "open");

        assertThat(follower.result()).isEqualTo(1L);
    }

    @Test
    void followerLeavesAtItsOwnDeadlineAndNobodyGetsItsReply() {
        occupyEveryConnection();
        Caller leader = queue(patient(), "BLPOP gate 0");
        Caller hasty = queue(alarm, "INCRBY a 5");
        Caller last = queue(patient(), "INCRBY b 7");
        sendTheQueue();

        timeIsUp = true;
        assertThat(hasty.failure().kind()).isEqualTo(Kind.IN_DOUBT);
        assertThat(leader.thread.isAlive()).isTrue();
        admin.rpush("gate", "open");

        assertThat(Replies.text(Replies.list(leader.result()).get(1))).isEqualTo("open");
        assertThat(last.result()).isEqualTo(7L);
        assertThat(admin.get("a")).isEqualTo("5");
    }

    @Test
    void leaderWithItsReplyDoesNotWaitForASlowFollower() {
        occupyEveryConnection();
        Caller leader = queue(patient(), "INCR n");
        Caller slow = queue(patient(), "BLPOP gate 0");
        sendTheQueue();

        assertThat(leader.result()).isEqualTo(1L);
        assertThat(slow.thread.isAlive()).isTrue();
        admin.rpush("gate", "open");
        assertThat(Replies.text(Replies.list(slow.result()).get(1))).isEqualTo("open");
    }

    @Test
    void cutLeavesSentCallsInDoubtAndQueuedOnesUnavailable() {
        occupyEveryConnection();
        List<Caller> sent = List.of(queue(patient(), "BLPOP gate 0"), queue(patient(), "INCR n"));
        sendTheQueue();
        Caller queued = queue(patient(), "INCR n");

        server.kill();

        assertThat(sent)
                .allSatisfy(caller -> assertThat(caller.failure().kind()).isEqualTo(Kind.IN_DOUBT));
        assertThat(queued.failure().kind()).isEqualTo(Kind.UNAVAILABLE);
    }

    @Test
    void callThatTimesOutInTheQueueIsNeverSent() {
        occupyEveryConnection();

        Caller queued = queue(alarm, "INCR n");

        timeIsUp = true;
        assertThat(queued.failure().kind()).isEqualTo(Kind.UNAVAILABLE);
        admin.rpush("blocker0", "go");

        assertThat(new Caller(patient(), "INCR n").result()).isEqualTo(1L);
    }

    @Test
    void slowCallDoesNotHoldUpLaterOnes() {
        Caller slow = new Caller(patient(), "BLPOP gate 0");
        await(() -> has("blocked_clients", 1));

        assertThat(new Caller(patient(), "INCR n").result()).isEqualTo(1L);
        assertThat(slow.thread.isAlive()).isTrue();
    }

    @Test
    void callsToADistantServerGetConnectionsOfTheirOwn() {
        try (FaultProxy proxy = FaultProxy.to(server)) {
            Node distant = nodeAt(proxy.port());
            proxy.setDelay(Duration.ofMillis(1));
            for (int i = 0; i <= ConnectionPool.SLOW_TRIPS_TO_BE_DISTANT; i++) {
                proxy.failNextReply(Fault.DELAY);
                distant.ask(Command.control("PING"), patient());
            }

            for (int i = 0; i < ConnectionPool.MAX_DISTANT_CONNECTIONS; i++) {
                new Thread(() -> distant.run(List.of(Command.control("BLPOP", "gate", "0")), patient())).start();
            }

            await(() -> has("blocked_clients", ConnectionPool.MAX_DISTANT_CONNECTIONS));
            distant.close();
        }
    }

    @Test
    void largeCallsLeaveTheSharedConnectionsFree() {
        List<Caller> large = new ArrayList<>();
        for (int i = 0; i < 2 * ConnectionPool.MAX_CONNECTIONS; i++) {
            large.add(new Caller(patient(), "BLPOP " + "k".repeat(Pipeline.MAX_BYTES) + " 0"));
        }
        await(() -> has("blocked_clients", ConnectionPool.MAX_CONNECTIONS));

        assertThat(new Caller(patient(), "INCR n").result()).isEqualTo(1L);
        assertThat(large).allMatch(caller -> caller.thread.isAlive());
    }

    @Test
    void closingFailsCallsUnderWayAndQueued() {
        Caller underWay = occupyEveryConnection();
        Caller queued = queue(patient(), "INCR n");

        node.close();

        assertThat(underWay.failure().kind()).isEqualTo(Kind.IN_DOUBT);
        assertThat(queued.failure().kind()).isEqualTo(Kind.UNAVAILABLE);
        assertThat(queued.failure()).hasMessageContaining("closed");
        await(() -> has("connected_clients", 1));
    }

    @Test
    void connectionThatIsBusyDuringAReconnectFinishesItsCallAndIsNotUsedAgain() {
        Caller busy = new Caller(patient(), "BLPOP gate 0");
        await(() -> has("blocked_clients", 1));

        node.reconnect();
        admin.rpush("gate", "open");

        assertThat(Replies.text(Replies.list(busy.result()).get(1))).isEqualTo("open");
        await(() -> has("connected_clients", 1));
    }

    private static Node nodeAt(int port) {
        return new Node(
                new Address("127.0.0.1", port),
                new Login(Login.Role.STANDALONE, "redis", null, 0),
                new Transport(Network.SYSTEM, null, List.of()));
    }

    private static TimeLimit patient() {
        return TimeLimit.after(Duration.ofSeconds(60));
    }

    private static void await(BooleanSupplier condition) {
        TimeLimit limit = patient();
        while (!condition.getAsBoolean()) {
            assertThat(limit.hasPassed()).as("a minute has passed").isFalse();
            LockSupport.parkNanos(2_000_000);
        }
    }

    private boolean has(String statistic, int count) {
        return admin.info("clients").contains("\n" + statistic + ":" + count + "\r");
    }

    private Caller occupyEveryConnection() {
        Caller last = null;
        for (int i = 0; i < ConnectionPool.MAX_CONNECTIONS; i++) {
            int blocked = i + 1;
            last = new Caller(patient(), "BLPOP blocker" + i + " 0");
            await(() -> has("blocked_clients", blocked));
        }
        return last;
    }

    private Caller queue(TimeLimit limit, String words) {
        Caller caller = new Caller(limit, words);
        await(() -> LockSupport.getBlocker(caller.thread) instanceof Call);
        return caller;
    }

    /** Frees one connection, and waits until the queue's pipeline on it is stuck at the gate. */
    private void sendTheQueue() {
        admin.rpush("blocker0", "go");
        await(() -> has("blocked_clients", ConnectionPool.MAX_CONNECTIONS));
    }

    private final class Caller {
        private final Command command;
        private final Thread thread;
        private volatile boolean keptInterrupt;

        Caller(TimeLimit limit, String words) {
            command = Command.write(
                    Arrays.stream(words.split(" ")).map(Command::bytes).toArray(byte[][]::new));
            thread = new Thread(() -> {
                node.run(List.of(command), limit);
                keptInterrupt = Thread.currentThread().isInterrupted();
            });
            thread.start();
        }

        Object result() {
            await(() -> !thread.isAlive());
            return command.result();
        }

        RedisException failure() {
            await(() -> !thread.isAlive());
            return command.failure();
        }
    }
}
