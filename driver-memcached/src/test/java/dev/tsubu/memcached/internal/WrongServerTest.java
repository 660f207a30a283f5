package dev.tsubu.memcached.internal;

import static dev.tsubu.memcached.internal.Client.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers that are not what the URI says, or that answer nonsense. */
class WrongServerTest {
    @Test
    void memcachedSchemeOnTyrantNamesTheRightOne() throws IOException {
        try (FakeTyrant tyrant = new FakeTyrant()) {
            assertRefused(tyrant.uri("memcached"), "tyrant://");
            assertRefused(tyrant.uri("kumofs"), "tyrant://");
            assertThat(tyrant.verbsSeen()).containsExactly("version");
        }
    }

    @Test
    void memcachedSchemeOnKumofsNamesTheRightOne() throws IOException {
        try (FakeKumofs kumofs = new FakeKumofs(false)) {
            assertRefused(kumofs.uri("memcached"), "kumofs://");
            assertRefused(kumofs.uri("tyrant"), "kumofs://");
            assertThat(kumofs.verbsSeen()).containsExactly("version");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"tyrant", "kumofs"})
    void otherSchemeOnMemcachedNamesTheRightOne(String scheme) {
        try (TestServer server = TestServer.memcached()) {
            assertRefused(scheme + "://127.0.0.1:" + server.port(), "memcached://");
        }
    }

    @Test
    void redisIsToldToSpeakAnotherProtocol() {
        try (TestServer redis = TestServer.redis();
                Client client = Client.open(Client.uriOf(redis))) {
            assertThatThrownBy(() -> client.write(put("a", "1")))
                    .isInstanceOf(StoreUnavailableException.class)
                    .hasMessageContaining("does not speak the memcached text protocol");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "VALUE secret2 0 1 1\r\nv\r\nEND\r\n",
                "VALUE secret 0 1 1\r\nv\r\nVALUE secret 0 1 1\r\nv\r\nEND\r\n",
                "VALUE secret 0 1 1\r\ntoo long\r\nEND\r\n",
                "VALUE secret 0 2147483647 1\r\n",
                "VALUE secret 0 -1 1\r\nEND\r\n",
                "VALUE secret\r\nEND\r\n",
                "STORED\r\nEND\r\n",
                "END\n",
                "\n"
            })
    void readThatGetsNonsenseFailsWithoutQuotingIt(String reply) throws IOException {
        try (FakeServer server = answering(reply);
                Client client = Client.open(server.uri())) {
            assertThatThrownBy(() -> client.value("secret"))
                    .isInstanceOf(StoreUnavailableException.class)
                    .hasMessageContaining("does not fit")
                    .hasMessageNotContaining("secret");
        }
    }

    @Test
    void endlessLineIsCutOff() throws IOException {
        try (FakeServer server = answering("x".repeat(100_000));
                Client client = Client.open(server.uri())) {
            assertThatThrownBy(() -> client.value("a")).hasMessageContaining("does not fit");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"END\r\n", "DELETED\r\n", "NOT_STORED\r\n", "SERVER_ERROR Connection timed out\r\n"})
    void putThatGetsNoResultOfItsOwnIsUnknown(String reply) throws IOException {
        try (FakeServer server = answering(reply);
                Client client = Client.open(server.uri())) {
            assertThatThrownBy(() -> client.write(put("a", "1"))).isInstanceOf(OutcomeUnknownException.class);
        }
    }

    private static void assertRefused(String uri, String rightScheme) {
        try (Client client = Client.open(uri)) {
            assertThat(List.<ThrowingCallable>of(() -> client.value("a"), () -> client.write(put("a", "1"))))
                    .allSatisfy(call -> assertThatThrownBy(call)
                            .isInstanceOf(UnsupportedByStoreException.class)
                            .hasMessageContaining(rightScheme));
        }
    }

    private static FakeServer answering(String reply) {
        return new FakeServer("memcached") {
            @Override
            String reply(List<String> words, String data) {
                return words.get(0).equals("version") ? "VERSION 1.6.18\r\n" : reply;
            }
        };
    }
}
