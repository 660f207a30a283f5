package dev.tsubu.cache;

import static dev.tsubu.cache.Fixtures.PROMISED_LAG;
import static dev.tsubu.cache.Fixtures.ROOMY;
import static dev.tsubu.cache.Fixtures.await;
import static dev.tsubu.cache.Fixtures.hit;
import static dev.tsubu.cache.Fixtures.sleep;
import static dev.tsubu.cache.Fixtures.trackingThreads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.CorruptRowException;
import dev.tsubu.Mapper;
import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.FaultProxy.Fault;
import dev.tsubu.testkit.TestServer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.Jedis;

/** How a cache on one Redis learns of what others do. */
class TrackingTest {
    private static final Price OLD = Price.of("tea", 1);
    private static final Price NEW = Price.of("tea", 2);

    private final TestServer server = TestServer.redis();
    private final Jedis admin = Fixtures.admin(server);
    private final FaultProxy proxy = FaultProxy.to(server);
    private final Fixtures.Listener listener = new Fixtures.Listener();
    private final Mapper mapper = listener.open(proxy.uri());
    private final Mapper foreignMapper = Fixtures.open(server.uri());
    private final PriceTable foreign = PriceTable.open(foreignMapper);
    private final NearCache<String, Price> cache = NearCache.of(PriceTable.open(mapper), ROOMY);

    @AfterEach
    void close() {
        mapper.close();
        foreignMapper.close();
        admin.close();
        proxy.close();
        server.close();
    }

    @Test
    void foreignWriteDropsItsRowAndNoOther() {
        foreign.putAll(List.of(OLD, Price.of("a b:{é%", 3)));
        hit(cache, "tea");
        hit(cache, "a b:{é%");

        foreign.delete("a b:{é%");

        await(() -> cache.size() == 1);
        assertThat(cache.get("a b:{é%")).isEmpty();
        assertThat(hit(cache, "tea")).contains(OLD);
    }

    @Test
    void invalidationThatOvertakesAReplyKeepsItOutOfTheCache() {
        foreign.putAll(List.of(OLD, Price.of("milk", 3)));
        hit(cache, "milk");
        listener.afterNextCall(() -> {
            foreign.put(NEW);
            // Invalidations come in order, so this one shows that the first has arrived.
            foreign.delete("milk");
            await(() -> cache.size() == 0);
        });

        assertThat(cache.get("tea")).contains(OLD);

        assertThat(cache.get("tea")).contains(NEW);
    }

    @Test
    void connectionThatFallsSilentEndsTheHitsWithinASecond() {
        cacheOld();
        silenceTracking();

        foreign.put(NEW);
        sleep(PROMISED_LAG);

        assertThat(cache.get("tea")).contains(NEW);
    }

    @Test
    @Tag("slow")
    void silentConnectionIsReplaced() {
        cacheOld();
        silenceTracking();
        foreign.put(NEW);
        sleep(PROMISED_LAG);

        assertThat(hit(cache, "tea")).contains(NEW);
    }

    @Test
    void cutConnectionForgetsEverythingAndComesBack() {
        cacheOld();

        proxy.disconnectAll();

        await(() -> cache.bytes() == 0);
        foreign.put(NEW);
        assertThat(hit(cache, "tea")).contains(NEW);
        assertThat(listener.warnings).isEmpty();
    }

    @Test
    void flushAndSwapOfDatabasesAreSeen() {
        cacheOld();
        admin.swapDB(0, 1);
        await(() -> cache.get("tea").isEmpty());

        cacheOld();
        admin.flushDB();
        await(() -> cache.get("tea").isEmpty());
    }

    @Test
    void rowIsNotServedPastItsExpiryThoughNobodyTellsOfThat() {
        proxy.replaceInReplies("invalidate", "irrelevant");
        hit(cache, "milk");
        // The schema does not know of this expiry. On a busy machine, a row may end before it was a hit.
        long millis = 50;
        do {
            millis *= 2;
            PriceTable.open(mapper).put(OLD);
            admin.pexpire("price:tea", millis);
        } while (hit(cache, "tea").isEmpty());

        sleep(Duration.ofMillis(millis + 2));

        assertThat(cache.get("tea")).isEmpty();
    }

    @Test
    void addressThatMovesToAnotherServerTakesTheCacheAlong() {
        try (TestServer next = TestServer.redis();
                Mapper onNext = Fixtures.open(next.uri())) {
            cacheOld();
            PriceTable.open(onNext).put(NEW);

            proxy.moveTo(next);
            // Only the connections of reads end. The one that brings invalidations stays on the old server.
            admin.clientList()
                    .lines()
                    .filter(client -> client.contains("cmd=pttl") && !client.matches(".* flags=\\w*t.*"))
                    .forEach(client -> admin.clientKill(client.replaceAll(".* addr=(\\S+) .*", "$1")));
            await(() -> PriceTable.open(mapper).get("tea").orElseThrow().equals(NEW));

            await(() -> cache.get("tea").orElseThrow().equals(NEW));
        }
    }

    @Test
    void failureIsNotKeptAsAnAbsentRow() {
        admin.set("price:tea", "no row");
        admin.lpush("price:milk", "a list");

        for (String key : List.of("tea", "milk", "tea", "milk")) {
            assertThatThrownBy(() -> cache.get(key)).isInstanceOf(CorruptRowException.class);
        }
        assertThat(cache.bytes()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"-client, CLIENT TRACKING with NOPERM", "-pttl, PTTL with NOPERM"})
    void userWhoMayNotTrackReadsThroughWithOneWarning(String denied, String reason) {
        admin.aclSetUser("app", "on", ">secret", "~price:*", "+@all", denied);

        assertReadsThrough(server.uri().replace("//", "//app:secret@"), reason);
    }

    @Test
    void serverWithoutProtocol3IsReadThroughWithOneWarning() {
        proxy.replaceInReplies("%7\r\n", "-NOPROTO unsupported protocol version\r\n");

        assertReadsThrough(proxy.uri(), "HELLO 3 with NOPROTO");
    }

    @Test
    void serverThatGivesNoProperAnswerIsReadThroughWithOneWarning() {
        proxy.replaceInReplies("%7\r\n", "?\r\n");

        assertReadsThrough(proxy.uri(), "does not answer HELLO 3");
    }

    @Test
    void permissionsOfTheManualAreEnough() {
        admin.aclSetUser("app", "on", ">secret", "~price:*", "+hello", "+get", "+pttl", "+client|tracking");
        foreign.put(OLD);
        try (Mapper limited = listener.open(server.uri().replace("//", "//app:secret@"))) {
            NearCache<String, Price> near = NearCache.of(PriceTable.open(limited), ROOMY);
            assertThat(hit(near, "tea")).contains(OLD);

            foreign.put(NEW);

            await(() -> near.size() == 0);
            assertThat(listener.warnings).isEmpty();
        }
    }

    @Test
    void cachesOfAMapperShareOneConnectionAndThreadUntilTheLastIsClosed() {
        PriceTable.open(mapper).put(OLD);
        assertTracking(0);
        NearCache<Integer, Member> members = NearCache.of(MemberTable.open(mapper), ROOMY);
        hit(cache, "tea");
        hit(members, 1);
        assertTracking(1);

        MemberTable.open(foreignMapper).insert(new Member(1, "ada@example.com", 0));
        await(() -> members.get(1).isPresent());
        members.close();
        hit(cache, "tea");
        foreign.put(NEW);
        await(() -> cache.get("tea").orElseThrow().equals(NEW));
        assertTracking(1);

        cache.close();
        assertTracking(0);
    }

    @Test
    void closingTheMapperEndsTheThreadThoughTheServerIsFrozen() {
        cacheOld();
        server.freeze();

        mapper.close();

        assertThat(trackingThreads()).isZero();
        server.thaw();
        assertTracking(0);
    }

    private void cacheOld() {
        foreign.put(OLD);
        await(() -> hit(cache, "tea").isPresent());
    }

    /** While every read is a hit, the next reply is a heartbeat's. */
    private void silenceTracking() {
        proxy.failNextReply(Fault.DROP);
        await(() -> proxy.faults() == 1);
    }

    private void assertTracking(int count) {
        assertThat(trackingThreads()).isEqualTo(count);
        await(() -> admin.info("clients").contains("tracking_clients:" + count));
    }

    private void assertReadsThrough(String uri, String reason) {
        foreign.put(OLD);
        try (Mapper refused = listener.open(uri)) {
            NearCache<String, Price> near = NearCache.of(PriceTable.open(refused), ROOMY);
            await(() -> near.get("tea").isPresent() && !listener.warnings.isEmpty());

            foreign.put(NEW);

            assertThat(near.get("tea")).contains(NEW);
            assertThat(near.getAll(List.of("tea", "milk"))).containsOnlyKeys("tea");
            assertThat(List.of(near.hits(), near.bytes())).containsOnly(0L);
            assertThat(listener.warnings)
                    .singleElement()
                    .asString()
                    .startsWith("price: ")
                    .contains(reason);
        }
    }
}
