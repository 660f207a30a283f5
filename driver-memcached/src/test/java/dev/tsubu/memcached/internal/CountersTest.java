package dev.tsubu.memcached.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.tsubu.CorruptRowException;
import dev.tsubu.Counters;
import dev.tsubu.LimitExceededException;
import dev.tsubu.Mapper;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.UnsupportedByStoreException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CountersTest {
    private static final String KEY = "#count:hits:a";

    static Stream<FakeServer> stores() {
        return Stream.of(new FakeTyrant(), new FakeKumofs(false));
    }

    private static Mapper open(FakeServer server) {
        return Mapper.open(server.uri() + "?timeout=30s");
    }

    @ParameterizedTest
    @MethodSource("stores")
    void countsUpAndDownAndAgainAfterAReset(FakeServer server) {
        try (Mapper mapper = open(server)) {
            Counters hits = mapper.counters("hits");

            assertThat(hits.get("a")).isZero();
            assertThat(hits.add("a", 5)).isEqualTo(5);
            assertThat(hits.add("a", -8)).isEqualTo(-3);
            assertThat(hits.add("粒 b\r\n", -1)).isEqualTo(-1);
            assertThat(hits.getAll(List.of("粒 b\r\n", "none", "a")))
                    .containsExactly(entry("粒 b\r\n", -1L), entry("none", 0L), entry("a", -3L));

            hits.reset("a");
            hits.reset("none");
            assertThat(hits.get("a")).isZero();
            assertThat(hits.add("a", 1)).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @MethodSource("stores")
    void overflowIsRefusedAndLosesNothing(FakeServer server) {
        long most = server instanceof FakeTyrant ? 100_000_000_000_000L : Long.MAX_VALUE;
        try (Mapper mapper = open(server)) {
            Counters hits = mapper.counters("hits");
            hits.add("up", most);
            hits.add("down", -most);

            assertThatThrownBy(() -> hits.add("up", 1)).isInstanceOf(LimitExceededException.class);
            assertThatThrownBy(() -> hits.add("up", Long.MAX_VALUE)).isInstanceOf(LimitExceededException.class);
            assertThatThrownBy(() -> hits.add("down", -2)).isInstanceOf(LimitExceededException.class);
            assertThatThrownBy(() -> hits.add("down", Long.MIN_VALUE)).isInstanceOf(LimitExceededException.class);

            assertThat(hits.add("up", -1)).isEqualTo(most - 1);
            assertThat(hits.get("down")).isEqualTo(-most);
        }
    }

    @ParameterizedTest
    @MethodSource("stores")
    void racingMappersEachGetANumberOfTheirOwn(FakeServer server) throws Exception {
        Queue<Long> taken = new ConcurrentLinkedQueue<>();
        Threads.inParallel(4, thread -> {
            try (Mapper mapper = open(server)) {
                for (int i = 0; i < 15; i++) {
                    taken.add(mapper.counters("hits").add("a", 1));
                }
            }
        });

        assertThat(taken)
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.rangeClosed(1, 60).boxed().toList());
    }

    @ParameterizedTest
    @MethodSource("stores")
    void anotherValueIsNeverTakenForACount(FakeServer server) {
        try (Mapper mapper = open(server);
                Client client = Client.open(server.uri())) {
            Counters hits = mapper.counters("hits");
            client.store(KEY, "many");

            assertThatThrownBy(() -> hits.get("a")).isInstanceOf(CorruptRowException.class);
            assertThatThrownBy(() -> hits.add("a", 1)).isInstanceOf(CorruptRowException.class);
            assertThat(client.value(KEY)).isEqualTo("many");

            hits.reset("a");
            assertThat(hits.add("a", 1)).isEqualTo(1);
        }
    }

    @Test
    void anIncrementThatOutlastsAResetOnTyrantDoesNotUndoIt() throws IOException {
        try (FakeTyrant tyrant = new FakeTyrant();
                Mapper mapper = open(tyrant);
                Client client = Client.open(tyrant.uri())) {
            Counters hits = mapper.counters("hits");
            hits.add("a", -5);
            String numberKey = KEY + ":" + client.value(KEY);
            assertThat(client.value(numberKey)).isEqualTo("4611686018427387899");

            hits.reset("a");
            assertThat(client.values(List.of(KEY, numberKey))).containsOnlyNulls();
            client.store(numberKey, "4611686018427387900"); // The second half of an increment.

            assertThat(hits.get("a")).isZero();
            assertThat(hits.add("a", 1)).isEqualTo(1);
        }
    }

    @Test
    void anIncrementWhoseReplyIsLostIsNotSentAgain() throws IOException {
        try (FakeTyrant tyrant = new FakeTyrant();
                FakeServer lossy = new FakeServer("tyrant") {
                    @Override
                    String reply(List<String> words, String data) {
                        String reply = tyrant.reply(words, data);
                        return words.get(0).equals("incr") ? HANG_UP : reply;
                    }
                };
                Mapper mapper = open(lossy)) {
            Counters hits = mapper.counters("hits");
            hits.add("a", 1);

            assertThatThrownBy(() -> hits.add("a", 1)).isInstanceOf(OutcomeUnknownException.class);
            assertThat(hits.get("a")).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @MethodSource("stores")
    void aWindowIsRefusedByName(FakeServer server) {
        try (Mapper mapper = Mapper.open(server.uri() + (server instanceof FakeKumofs ? "?expiry=true" : ""))) {
            assertThatThrownBy(() -> mapper.counters("hits", Duration.ofMinutes(1)))
                    .isInstanceOf(UnsupportedByStoreException.class)
                    .hasMessageContaining("counters 'hits' with a window");
        }
    }
}
