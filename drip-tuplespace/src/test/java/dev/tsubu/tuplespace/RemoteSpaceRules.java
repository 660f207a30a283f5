package dev.tsubu.tuplespace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripOutcomeUnknownException;
import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.FaultProxy.Fault;
import java.time.Duration;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a space does when the replies of its server are lost. */
abstract class RemoteSpaceRules extends TupleSpaceRules {
    private FaultProxy proxy;
    private Drip behindProxy;

    abstract int serverPort();

    /** Returns the URI of this test's Drip, were its server on this port. */
    abstract String uri(int port);

    @Override
    Drip openDrip() {
        return Drip.open(uri(serverPort()));
    }

    @BeforeEach
    void startProxy() {
        proxy = FaultProxy.to("drip", serverPort());
        behindProxy = Drip.open(uri(proxy.port()));
    }

    @AfterEach
    void stopProxy() {
        behindProxy.close();
        proxy.close();
    }

    @Test
    void eachWriteWhoseReplyIsLostSucceedsAndIsStoredOnce() {
        TupleSpace unlucky = TupleSpace.open(behindProxy, "s");
        unlucky.write("so that the server has the script that writes");

        loseReplyOf(() -> unlucky.write("job", 1));
        Lease first = take(unlucky);
        loseReplyOf(() -> first.renew(LONG));
        loseReplyOf(first::release);
        Lease second = take(unlucky);
        loseReplyOf(() -> second.replace("job", 2));
        assertThat(other.readAll(JOB)).containsExactly(job(2));
        loseReplyOf(take(unlucky)::complete);

        assertThat(other.readAll(JOB)).isEmpty();
        assertThat(proxy.faults()).isEqualTo(5);
    }

    @Test
    void takerWhoseReplyIsLostKnowsWhetherItWon() {
        SpaceLog log = new SpaceLog(behindProxy, "s");
        space.write("job", 1);
        LiveTuple tuple = new Replica(log).find(JOB, 1).get(0);

        loseReplyOf(
                () -> assertThat(Lease.acquire(log, tuple, Lease.micros(LONG))).isPresent());
        proxy.failNextReply(Fault.DISCONNECT);

        assertThat(Lease.acquire(log, tuple, Lease.micros(LONG))).isEmpty();
        assertThat(proxy.faults()).isEqualTo(2);
    }

    @Test
    void outcomeThatCompactionHasErasedIsUnknownAndTheTupleIsNotWrittenAgain() throws Exception {
        TupleSpace unlucky = TupleSpace.open(behindProxy, "s");
        space.write("so that the server has the script that writes");
        proxy.failNextReply(Fault.DROP);
        Future<?> write = threads.submit(() -> unlucky.write("job", 1));

        space.take(JOB, LONG, LONG).orElseThrow().complete();
        space.write("so that the tombstone is not the newest entry of the space");
        drip.compact(Drip.END, TupleSpace.compactionRule());
        awaitFault();
        proxy.disconnectAll();

        assertThatThrownBy(write::get).hasCauseInstanceOf(DripOutcomeUnknownException.class);
        assertThat(space.readAll(JOB)).isEmpty();
    }

    @Test
    void outcomeThatCannotBeLearntEndsTheLease() throws Exception {
        space.write("job", 1);
        SpaceLog log = new SpaceLog(behindProxy, "s", BRIEF);
        Lease lease = Lease.acquire(log, new Replica(log).find(JOB, 1).get(0), Lease.micros(LONG))
                .orElseThrow();
        proxy.failNextReply(Fault.DROP);
        Future<?> replace = threads.submit(() -> lease.replace("job", 2));
        assertThat(other.read(JOB, LONG)).contains(job(2));

        proxy.close();

        assertThatThrownBy(replace::get).hasCauseInstanceOf(DripOutcomeUnknownException.class);
        assertThatIllegalStateException().isThrownBy(lease::release).withMessageContaining("unknown");
    }

    private void awaitFault() throws InterruptedException {
        while (proxy.faults() == 0) {
            Thread.sleep(5);
        }
    }

    private void loseReplyOf(Runnable write) {
        long before = drip.lastKey();
        proxy.failNextReply(Fault.DISCONNECT);
        write.run();
        assertThat(drip.poll(before, 9, Duration.ZERO)).hasSize(1);
    }
}
