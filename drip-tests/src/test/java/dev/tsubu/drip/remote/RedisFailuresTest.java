package dev.tsubu.drip.remote;

import static dev.tsubu.drip.support.Entries.TOMBSTONE;
import static dev.tsubu.drip.support.Entries.bytes;
import static dev.tsubu.drip.support.Entries.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tsubu.drip.Bundle;
import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripCorruptException;
import dev.tsubu.drip.DripOutcomeUnknownException;
import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.Latest;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.support.Background;
import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.TestServer;
import java.net.PasswordAuthentication;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.ClientKillParams;

class RedisFailuresTest extends NetworkFailures {
    @AutoClose
    final TestServer redis = TestServer.redis("--appendonly", "yes", "--appendfsync", "no");

    @AutoClose
    final Jedis admin = new Jedis("127.0.0.1", redis.port(), 60_000);

    @BeforeEach
    void start() {
        proxy = FaultProxy.to(redis);
        drip = Drip.open("drip+" + proxy.uri() + "?timeout=60s");
        direct = Drip.open("drip+" + redis.uri() + "?timeout=60s");
    }

    @Override
    void stopServer() {
        redis.kill();
    }

    @Override
    void startServer() {
        redis.start();
    }

    @Test
    void aWriteTooLargeForTheSocketEndsWithItsTimeoutOnAFrozenServer() {
        direct.write(TOMBSTONE);
        redis.freeze();

        Background<Long> write = Background.start(
                () -> direct.withTimeout(Duration.ofMillis(500)).write(new byte[Drip.MAX_VALUE_BYTES]));

        assertThat(write.failure())
                .isInstanceOfAny(DripOutcomeUnknownException.class, DripUnavailableException.class)
                .hasMessageContaining("no reply within 500 ms");
    }

    @Test
    void aBlockedReadNoticesAFrozenServer() {
        try (Drip impatient = Drip.open("drip+" + redis.uri() + "?timeout=1s")) {
            AtomicReference<Background<List<Entry>>> reader = new AtomicReference<>();
            Background.until(() -> {
                // On a busy machine, a read can time out before it blocks.
                if (reader.get() == null || reader.get().isDone()) {
                    reader.set(Background.start(() -> impatient.read(0, 1)));
                }
                return admin.info("clients").contains("blocked_clients:1");
            });

            redis.freeze();

            assertThat(reader.get().failure()).isExactlyInstanceOf(DripUnavailableException.class);
        }
    }

    @Test
    void blockedReadersShareOneBlockedConnectionThatClosingFrees() {
        List<Background<List<Entry>>> readers = Background.start(100, i -> direct.readTag(0, "t" + i, 1));
        Background.awaitBlocked(readers);
        Background.until(() -> admin.info("clients").contains("blocked_clients:1\r"));

        direct.close();

        Background.until(() -> admin.info("clients").contains("connected_clients:1\r"));
    }

    @Test
    void scriptsAreSentAgainAfterRedisForgetsThem() {
        direct.write(bytes("1"));
        admin.scriptFlush();

        direct.write(bytes("2"));

        assertThat(texts(direct.head(9))).containsExactly("1", "2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"XADD", "ZADD", "ZREM", "HSET", "OOM", "WRONGTYPE"})
    void aBundleThatRedisCannotFinishStoresNothing(String obstacle) {
        long key = direct.write(bytes("v"), "a");
        Bundle bundle = Bundle.of(List.of(), List.of(NewEntry.of(bytes("v"), "b"), NewEntry.of(TOMBSTONE, "a")));
        switch (obstacle) {
            case "OOM" -> admin.configSet("maxmemory", "1");
            case "WRONGTYPE" -> admin.set("drip:{default}:live", "text");
            default -> admin.aclSetUser("default", "-" + obstacle);
        }

        assertThatThrownBy(() -> direct.writeBundle(bundle))
                .isInstanceOf(DripUnavailableException.class)
                .hasMessageContaining(obstacle);
        assertThat(direct.head(9)).extracting(Entry::key).containsExactly(key);
        assertThat(direct.writeBundle(Bundle.of(List.of(new Latest("b", 0)), List.of())))
                .isPresent();
    }

    @ParameterizedTest
    @ValueSource(strings = {"XADD", "ZADD", "ZREM", "HSET"})
    void aDeniedFirstBundleLeavesNoHalfMadeStream(String command) {
        admin.flushAll();
        admin.aclSetUser("default", "-" + command);

        assertThatThrownBy(() -> direct.writeBundle(Bundle.of(List.of(), List.of(NewEntry.of(bytes("v"), "a")))))
                .isInstanceOf(DripUnavailableException.class)
                .hasMessageContaining(command);
        assertThat(admin.dbSize()).isZero();
    }

    @Test
    void aFullRedisRefusesWritesButCanBeReadAndCompacted() {
        direct.write(bytes("1"), "t");
        direct.write(bytes("2"), "t");
        admin.configSet("maxmemory", "1");

        assertThatThrownBy(() -> direct.write(bytes("3"), "t"))
                .isInstanceOf(DripUnavailableException.class)
                .hasMessageContaining("OOM");
        assertThat(direct.compact(Drip.END, CompactionRule.superseded()).dropped())
                .isEqualTo(1);
        assertThat(texts(direct.head(9, "t"))).containsExactly("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"meta", "log", "index", "live"})
    void anEvictedKeyIsReportedRatherThanReadAsEmpty(String part) {
        direct.write(bytes("v"), "t");
        admin.del("drip:{default}:" + part);

        assertThatThrownBy(() -> direct.head(1, "t"))
                .isInstanceOf(DripCorruptException.class)
                .hasMessageContaining("evicted");
        assertThatThrownBy(() -> direct.write(bytes("v"))).isInstanceOf(DripCorruptException.class);
    }

    @Test
    void aKeyOfAnotherTypeStopsAWriteBeforeItsFirstStep() {
        direct.write(bytes("v"), "t");
        admin.set("drip:{default}:live", "foreign");

        assertThatThrownBy(() -> direct.write(bytes("v"), "t"))
                .isInstanceOf(DripUnavailableException.class)
                .hasMessageContaining("WRONGTYPE");
        assertThat(admin.xlen("drip:{default}:log")).isEqualTo(1);
    }

    @Test
    void logsInAndSelectsTheDatabase() {
        admin.aclSetUser("ada", "on", ">p@ss/w:rd+", "~drip:*", "+@scripting", "+@read", "+@write", "+time", "+select");

        try (Drip ada = Drip.open("drip+redis://ada:p@ss%2Fw:rd+@127.0.0.1:" + redis.port() + "/3?timeout=60s")) {
            ada.write(bytes("v"));
            assertThat(admin.clientList()).containsPattern("db=3 .*user=ada");
        }
        assertThat(direct.lastKey()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3c%2Fret@", ":s3c%2Fret@", "default:s3c%2Fret@"})
    void takesAPasswordAsTheRedisDriverDoes(String login) {
        admin.configSet("requirepass", "s3c/ret");

        try (Drip stream = Drip.open("drip+redis://" + login + "127.0.0.1:" + redis.port() + "/?timeout=60s")) {
            assertThat(stream.write(bytes("v"))).isEqualTo(stream.lastKey());
        }
    }

    @Test
    void newConnectionsLogInWithWhatTheSupplierGivesThen() {
        AtomicReference<String> token = new AtomicReference<>("first");
        admin.configSet("requirepass", "first");
        try (Drip stream = Drip.open(
                "drip+" + redis.uri() + "?timeout=60s",
                null,
                () -> new PasswordAuthentication(null, token.get().toCharArray()))) {
            long key = stream.write(bytes("v"));

            token.set("second");
            admin.configSet("requirepass", "second");
            admin.clientKill(ClientKillParams.clientKillParams().user("default"));

            assertThat(stream.lastKey()).isEqualTo(key);
        }
    }

    @Test
    void writesFollowAHostNameThatMovesWhileTheOldPrimaryStaysConnectedAsAReplica() {
        try (TestServer successor = TestServer.redis();
                Drip promoted = Drip.open("drip+" + successor.uri() + "?timeout=60s")) {
            drip.write(bytes("before"));
            proxy.moveTo(successor);
            admin.replicaof("127.0.0.1", successor.port());

            drip.write(bytes("after"));

            assertThat(texts(promoted.head(9))).containsExactly("after");
        }
    }

    @Test
    void aReplicaLeavesNoDoubtAboutAWrite() {
        direct.write(bytes("v"));
        try (TestServer master = TestServer.redis()) {
            master.freeze();
            admin.replicaof("127.0.0.1", master.port());

            assertThatThrownBy(() -> direct.write(bytes("v")))
                    .isExactlyInstanceOf(DripUnavailableException.class)
                    .hasMessageContaining("READONLY");
        }
    }

    @Test
    void garnetIsRefusedByName() {
        proxy.replaceInReplies("$7\r\nversion\r\n", "$14\r\ngarnet_version\r\n");

        assertThatThrownBy(() -> drip.write(bytes("v")))
                .isExactlyInstanceOf(DripUnavailableException.class)
                .hasMessageContaining("Garnet");
        assertThat(admin.dbSize()).isZero();
    }

    @Test
    void aRedisWithTooManyClientsLeavesNoDoubtAboutAWrite() {
        admin.configSet("maxclients", "1");

        // The refusal races with the reset of the connection, which says nothing about the write.
        assertThat(Stream.generate(() -> catchThrowable(() -> direct.write(bytes("v"))))
                        .limit(50))
                .doesNotContainNull()
                .filteredOn(failure -> failure.getMessage().contains("max number of clients"))
                .isNotEmpty()
                .hasOnlyElementsOfType(DripUnavailableException.class);
    }

    @Test
    void aWrongOrMissingPasswordIsNamedAndNotRepeated() {
        admin.configSet("requirepass", "right");

        try (Drip wrong = Drip.open("drip+redis://:guess@127.0.0.1:" + redis.port() + "?timeout=60s");
                Drip right = Drip.open("drip+redis://:right@127.0.0.1:" + redis.port() + "?timeout=60s")) {
            assertThatThrownBy(() -> wrong.write(bytes("v")))
                    .isInstanceOf(DripUnavailableException.class)
                    .hasMessageContaining("WRONGPASS")
                    .hasMessageNotContaining("guess");
            assertThatThrownBy(() -> direct.write(bytes("v")))
                    .isInstanceOf(DripUnavailableException.class)
                    .hasMessageMatching(".*(NOAUTH|unauthenticated).*");
            assertThat(right.lastKey()).isZero();
        }
    }
}
