package dev.tsubu.drip.remote;

import static dev.tsubu.drip.support.Background.PATIENCE;
import static dev.tsubu.drip.support.Entries.TOMBSTONE;
import static dev.tsubu.drip.support.Entries.bytes;
import static dev.tsubu.drip.support.Entries.entry;
import static dev.tsubu.drip.support.Entries.keys;
import static dev.tsubu.drip.support.Entries.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripOutcomeUnknownException;
import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.WriteOutcome;
import dev.tsubu.drip.support.Background;
import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.FaultProxy.Fault;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a client of any remote backend must do when replies are lost and its server stops. */
abstract class NetworkFailures {
    private static final Duration SHORT = Duration.ofMillis(300);

    /** Goes through the proxy. */
    @AutoClose
    Drip drip;

    @AutoClose
    FaultProxy proxy;

    /** Does not. */
    @AutoClose
    Drip direct;

    abstract void stopServer();

    abstract void startServer();

    @ParameterizedTest
    @EnumSource(names = {"DISCONNECT", "CUT"})
    void aWriteWhoseReplyIsLostIsUnknownAndStoredOnce(Fault fault) {
        drip.write(bytes("first"));
        proxy.failNextReply(fault);

        assertThatThrownBy(() -> drip.write(bytes("lost"), "private"))
                .isInstanceOf(DripOutcomeUnknownException.class)
                .hasMessageContaining("may or may not")
                .hasMessageNotContaining("private");

        direct.readTag(0, "private", 1, 1, PATIENCE);
        drip.write(bytes("last"));
        assertThat(texts(drip.head(9))).containsExactly("first", "lost", "last");
    }

    @Test
    void aWriteWhoseReplyNeverComesIsUnknownAndStoredOnce() {
        // On a busy machine the time can run out before the write has left. Then it gets more.
        for (Duration timeout = SHORT; ; timeout = timeout.multipliedBy(2)) {
            assertThat(timeout).isLessThan(PATIENCE);
            String tag = timeout.toString();
            drip.write(bytes("opens a connection"));
            proxy.failNextReply(Fault.DROP);

            WriteOutcome outcome = drip.withTimeout(timeout)
                    .writeAll(List.of(NewEntry.of(bytes("lost"), tag)))
                    .get(0);

            if (!direct.pollTag(0, tag, 1, timeout).isEmpty()) {
                assertThat(outcome.failure()).isInstanceOf(DripOutcomeUnknownException.class);
                Background.until(() -> proxy.faults() > 0);
                drip.write(bytes("last"), tag);
                assertThat(texts(drip.head(9, tag))).containsExactly("lost", "last");
                return;
            }
            proxy.heal();
        }
    }

    @Test
    void aReadWhoseConnectionBreaksIsTriedAgain() {
        long key = drip.write(bytes("v"));
        proxy.failNextReply(Fault.DISCONNECT);

        assertThat(drip.fetch(key)).contains(entry(key, "v"));
        assertThat(proxy.faults()).isEqualTo(1);
    }

    @Test
    void aReadWithoutAReplyFailsRatherThanFindNothing() {
        long key = drip.write(bytes("v"));
        proxy.failNextReply(Fault.DROP);

        assertThatThrownBy(() -> drip.withTimeout(SHORT).fetch(key))
                .isInstanceOf(DripUnavailableException.class)
                .hasMessageContaining("300 ms");
    }

    @Test
    void amidRandomFaultsEachOutcomeIsTrue() throws Exception {
        drip.write(TOMBSTONE);
        proxy.setDelay(SHORT.multipliedBy(2));
        proxy.failAtRandom(1, 0.1);

        List<Background<List<WriteOutcome>>> writers = Background.start(
                8,
                writer -> IntStream.range(0, 25)
                        .mapToObj(i -> List.of(NewEntry.of(bytes("v"), writer + "/" + i)))
                        .map(one -> drip.withTimeout(SHORT).writeAll(one).get(0))
                        .toList());

        int unknown = 0;
        for (int writer = 0; writer < writers.size(); writer++) {
            List<WriteOutcome> outcomes = writers.get(writer).result();
            for (int i = 0; i < outcomes.size(); i++) {
                List<Long> stored = keys(direct.head(9, writer + "/" + i));
                if (outcomes.get(i).failure() instanceof DripOutcomeUnknownException) {
                    unknown++;
                    assertThat(stored).hasSizeLessThan(2);
                } else {
                    assertThat(stored)
                            .isEqualTo(
                                    outcomes.get(i).stored()
                                            ? List.of(outcomes.get(i).key())
                                            : List.of());
                }
            }
        }
        assertThat(unknown).isPositive();
    }

    @Test
    void aBlockedReadThrowsWhenTheServerStopsAndTheClientCarriesOnAfterARestart() throws Exception {
        long seen = direct.write(bytes("before"), "t");
        Background<List<Entry>> reader = Background.blocked(() -> direct.readTag(seen, "t", 9));

        stopServer();

        assertThat(reader.failure()).isExactlyInstanceOf(DripUnavailableException.class);
        assertThatThrownBy(() -> direct.write(bytes("refused"), "t"))
                .isExactlyInstanceOf(DripUnavailableException.class)
                .hasMessageContaining("nothing was changed");

        startServer();

        Background<List<Entry>> resumed = Background.blocked(() -> direct.readTag(seen, "t", 9));
        direct.write(bytes("after"), "t");
        assertThat(texts(resumed.result())).containsExactly("after");
        assertThat(texts(direct.head(9))).containsExactly("before", "after");
    }

    @Test
    void theFirstWriteAfterAnUnnoticedRestartSucceeds() {
        direct.write(bytes("before"));
        stopServer();
        startServer();
        drip.lastKey();

        direct.write(bytes("after"));

        assertThat(texts(direct.head(9))).containsExactly("before", "after");
    }
}
