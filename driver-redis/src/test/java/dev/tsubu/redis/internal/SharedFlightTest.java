package dev.tsubu.redis.internal;

import static dev.tsubu.redis.internal.Calls.await;
import static dev.tsubu.redis.internal.Calls.brief;
import static dev.tsubu.redis.internal.Calls.patient;
import static dev.tsubu.redis.internal.Calls.statistic;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Deadline;
import dev.tsubu.testkit.TestServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;

/** Puts callers in one flight on purpose. BLPOP is a call that the server answers when the test says so. */
class SharedFlightTest {
    private static final Duration LONG_ENOUGH_TO_BOARD = Duration.ofSeconds(3);

    private final TestServer server = TestServer.redis();
    private final Jedis admin = Calls.admin(server);
    private final Node node = new Node(
            new HostAndPort("127.0.0.1", server.port()), new Login(Login.Role.STANDALONE, null, null, 0, null));

    @AfterEach
    void close() {
        node.close();
        admin.close();
        server.close();
    }

    @Test
    void interruptedPilotLeavesItsPassengerUnharmed() {
        occupyEveryConnection();
        Caller pilot = queue(patient(), "BLPOP gate 0");
        Caller passenger = queue(patient(), "INCR n");
        launch();

        pilot.thread.interrupt();
        assertThatThrownBy(pilot::result).isInstanceOf(OutcomeUnknownException.class);
        admin.rpush("gate", "open");

        assertThat(pilot.keptInterrupt).isTrue();
        assertThat(passenger.result()).isEqualTo(1L);
    }

    @Test
    void passengerOutlastsTheDeadlineOfItsPilot() {
        occupyEveryConnection();
        Caller pilot = queue(Deadline.after(LONG_ENOUGH_TO_BOARD), "BLPOP gate 0");
        Caller passenger = queue(patient(), "INCR n");
        launch();

        assertThatThrownBy(pilot::result).isInstanceOf(OutcomeUnknownException.class);
        admin.rpush("gate", "open");

        assertThat(passenger.result()).isEqualTo(1L);
    }

    @Test
    void passengerLeavesAtItsOwnDeadlineAndNobodyGetsItsReply() {
        occupyEveryConnection();
        Caller pilot = queue(patient(), "BLPOP gate 0");
        Caller hasty = queue(Deadline.after(LONG_ENOUGH_TO_BOARD), "INCRBY a 5");
        Caller last = queue(patient(), "INCRBY b 7");
        launch();

        assertThatThrownBy(hasty::result).isInstanceOf(OutcomeUnknownException.class);
        assertThat(pilot.thread.isAlive()).isTrue();
        admin.rpush("gate", "open");

        assertThat(Replies.text(Replies.list(pilot.result()).get(1))).isEqualTo("open");
        assertThat(last.result()).isEqualTo(7L);
        assertThat(admin.get("a")).isEqualTo("5");
    }

    @Test
    void pilotWithItsReplyDoesNotWaitForASlowPassenger() {
        occupyEveryConnection();
        Caller pilot = queue(patient(), "INCR n");
        Caller slow = queue(patient(), "BLPOP gate 0");
        launch();

        assertThat(pilot.result()).isEqualTo(1L);
        assertThat(slow.thread.isAlive()).isTrue();
        admin.rpush("gate", "open");
        assertThat(Replies.text(Replies.list(slow.result()).get(1))).isEqualTo("open");
    }

    @Test
    void cutLeavesSentCallsInDoubtAndQueuedOnesUnavailable() {
        occupyEveryConnection();
        List<Caller> sent = List.of(queue(patient(), "BLPOP gate 0"), queue(patient(), "INCR n"));
        launch();
        Caller queued = queue(patient(), "INCR n");

        server.kill();

        assertThat(sent)
                .allSatisfy(caller -> assertThatThrownBy(caller::result).isInstanceOf(OutcomeUnknownException.class));
        assertThatThrownBy(queued::result).isInstanceOf(StoreUnavailableException.class);
    }

    @Test
    void callThatTimesOutInTheQueueIsNeverSent() {
        occupyEveryConnection();

        assertThatThrownBy(new Caller(brief(), "INCR n")::result).isInstanceOf(StoreUnavailableException.class);
        admin.rpush("blocker0", "go");

        assertThat(new Caller(patient(), "INCR n").result()).isEqualTo(1L);
    }

    @Test
    void slowCallDoesNotHoldUpLaterOnes() {
        Caller slow = new Caller(patient(), "BLPOP gate 0");
        await(() -> statistic(admin, "blocked_clients:") == 1);

        assertThat(new Caller(patient(), "INCR n").result()).isEqualTo(1L);
        assertThat(slow.thread.isAlive()).isTrue();
    }

    @Test
    void largeCallsLeaveTheSharedConnectionsFree() {
        List<Caller> large = new ArrayList<>();
        for (int i = 0; i < 2 * Lane.MAX_CONNECTIONS; i++) {
            large.add(new Caller(patient(), "BLPOP " + "k".repeat(Flight.MAX_BYTES) + " 0"));
        }
        await(() -> statistic(admin, "blocked_clients:") == Lane.MAX_CONNECTIONS);

        assertThat(new Caller(patient(), "INCR n").result()).isEqualTo(1L);
        assertThat(large).allMatch(caller -> caller.thread.isAlive());
    }

    @Test
    void closingFailsCallsUnderWayAndQueued() {
        Caller underWay = occupyEveryConnection();
        Caller queued = queue(patient(), "INCR n");

        node.close();

        assertThatThrownBy(underWay::result).isInstanceOf(OutcomeUnknownException.class);
        assertThatThrownBy(queued::result)
                .isInstanceOf(StoreUnavailableException.class)
                .hasMessageContaining("closed");
        await(() -> statistic(admin, "connected_clients:") == 1);
    }

    private Caller occupyEveryConnection() {
        Caller last = null;
        for (int i = 0; i < Lane.MAX_CONNECTIONS; i++) {
            int blocked = i + 1;
            last = new Caller(patient(), "BLPOP blocker" + i + " 0");
            await(() -> statistic(admin, "blocked_clients:") == blocked);
        }
        return last;
    }

    private Caller queue(Deadline deadline, String words) {
        Caller caller = new Caller(deadline, words);
        await(() -> LockSupport.getBlocker(caller.thread) instanceof Lane);
        return caller;
    }

    /** Frees one connection, and waits until the queue's flight on it is stuck at the gate. */
    private void launch() {
        admin.rpush("blocker0", "go");
        await(() -> statistic(admin, "blocked_clients:") == Lane.MAX_CONNECTIONS);
    }

    private final class Caller {
        private final Command command;
        private final Thread thread;
        private volatile boolean keptInterrupt;

        Caller(Deadline deadline, String words) {
            command = Command.write(
                    Arrays.stream(words.split(" ")).map(Command::bytes).toArray(byte[][]::new));
            thread = new Thread(() -> {
                node.run(List.of(command), deadline);
                keptInterrupt = Thread.currentThread().isInterrupted();
            });
            thread.start();
        }

        Object result() {
            await(() -> !thread.isAlive());
            return command.result();
        }
    }
}
