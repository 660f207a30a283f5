package dev.tsubu.cache;

import static dev.tsubu.cache.Fixtures.ROOMY;
import static dev.tsubu.cache.Fixtures.hit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import dev.tsubu.DuplicateKeyException;
import dev.tsubu.Mapper;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.ReadThrough;
import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.TestServer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import redis.clients.jedis.Jedis;

/** A proxy spoils the server's invalidations, so the cache learns only what its own mapper tells it. */
class OwnWritesTest {
    private static final Price OLD = Price.of("tea", 1);
    private static final Price NEW = Price.of("tea", 2);

    private static TestServer server;
    private static Mapper foreign;

    private final FaultProxy proxy = FaultProxy.to(server);
    private final Mapper mapper = Fixtures.open(proxy.uri());
    private final PriceTable prices = PriceTable.open(mapper);
    private final NearCache<String, Price> cache = NearCache.of(prices, ROOMY);

    @BeforeAll
    static void start() {
        server = TestServer.redis();
        foreign = Fixtures.open(server.uri());
    }

    @AfterAll
    static void stop() {
        foreign.close();
        server.close();
    }

    @BeforeEach
    void spoilInvalidations() {
        try (Jedis admin = Fixtures.admin(server)) {
            admin.flushAll();
        }
        proxy.replaceInReplies("invalidate", "irrelevant");
    }

    @AfterEach
    void close() {
        mapper.close();
        proxy.close();
    }

    static List<Named<BiConsumer<Mapper, PriceTable>>> changes() {
        return List.of(
                named("put", (mapper, table) -> table.put(NEW)),
                named("putAll", (mapper, table) -> table.putAll(List.of(NEW, Price.of("milk", 3)))),
                named("update", (mapper, table) -> table.update("tea", old -> NEW)),
                named("compute", (mapper, table) -> table.compute("tea", old -> Optional.of(NEW))),
                named(
                        "another Table",
                        (mapper, table) -> PriceTable.open(mapper).put(NEW)),
                named("transaction", (mapper, table) -> mapper.useTransaction(tx -> tx.put(table, NEW))));
    }

    static List<Named<BiConsumer<Mapper, PriceTable>>> creations() {
        return List.of(
                named("insert", (mapper, table) -> table.insert(NEW)),
                named("getOrCreate", (mapper, table) -> table.getOrCreate("tea", key -> NEW)),
                named("transaction", (mapper, table) -> mapper.useTransaction(tx -> tx.insert(table, NEW))),
                named(
                        "ReadThrough",
                        (mapper, table) -> ReadThrough.of(table, keys -> Map.of("tea", NEW))
                                .get("tea")));
    }

    static List<Named<BiConsumer<Mapper, PriceTable>>> removals() {
        return List.of(
                named("delete", (mapper, table) -> table.delete("tea")),
                named("deleteAll", (mapper, table) -> table.deleteAll(List.of("tea", "milk"))),
                named("compute", (mapper, table) -> table.compute("tea", old -> Optional.empty())),
                named("clear", (mapper, table) -> table.clear()),
                named("transaction", (mapper, table) -> mapper.useTransaction(tx -> tx.delete(table, "tea"))),
                named(
                        "ReadThrough",
                        (mapper, table) -> ReadThrough.of(table, keys -> Map.<String, Price>of())
                                .invalidate("tea")));
    }

    @ParameterizedTest
    @MethodSource("changes")
    void readSeesAChange(BiConsumer<Mapper, PriceTable> write) {
        prices.put(OLD);
        assertThat(hit(cache, "tea")).contains(OLD);

        write.accept(mapper, prices);

        assertThat(cache.get("tea")).contains(NEW);
    }

    @Test
    void transactionThatOnlyReadsARowLeavesItCached() {
        prices.put(OLD);
        assertThat(hit(cache, "tea")).contains(OLD);

        mapper.useTransaction(tx ->
                tx.put(prices, Price.of("milk", tx.get(prices, "tea").isPresent() ? 3 : 4)));

        assertThat(cache.size()).isOne();
    }

    @ParameterizedTest
    @MethodSource("creations")
    void readSeesANewRow(BiConsumer<Mapper, PriceTable> write) {
        assertThat(hit(cache, "tea")).isEmpty();

        write.accept(mapper, prices);

        assertThat(cache.get("tea")).contains(NEW);
    }

    @ParameterizedTest
    @MethodSource("removals")
    void readSeesARemoval(BiConsumer<Mapper, PriceTable> write) {
        prices.put(OLD);
        assertThat(hit(cache, "tea")).contains(OLD);

        write.accept(mapper, prices);

        assertThat(cache.get("tea")).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("removals")
    void readSeesARemovalThatFoundTheRowGoneAlready(BiConsumer<Mapper, PriceTable> write) {
        prices.put(OLD);
        assertThat(hit(cache, "tea")).contains(OLD);
        PriceTable.open(foreign).delete("tea");

        write.accept(mapper, prices);

        assertThat(cache.get("tea")).isEmpty();
    }

    @Test
    void readSeesTheRowThatAWriteMet() {
        hit(cache, "tea");
        hit(cache, "milk");
        PriceTable.open(foreign).putAll(List.of(OLD, Price.of("milk", 3)));

        assertThatThrownBy(() -> prices.insert(NEW)).isInstanceOf(DuplicateKeyException.class);
        prices.getOrCreate("milk", key -> Price.of("milk", 4));

        assertThat(cache.getAll(List.of("tea", "milk")).values()).containsExactly(OLD, Price.of("milk", 3));
    }

    @Test
    void readSeesAWriteWhoseOutcomeIsUnknown() {
        prices.put(OLD);
        hit(cache, "tea");
        // Spoils the reply to the SET, and leaves the connection that brings invalidations alone.
        proxy.replaceInReplies("+OK", "?OK");

        assertThatThrownBy(() -> prices.put(NEW)).isInstanceOf(OutcomeUnknownException.class);

        assertThat(cache.get("tea")).contains(NEW);
    }

    @Test
    void readSeesTheWriteOfAnotherSchemaAndOfAnIndexedTable() {
        NearCache<String, Profile> profiles = NearCache.of(ProfileTable.open(mapper), ROOMY);
        NearCache<Integer, Member> members = NearCache.of(MemberTable.open(mapper), ROOMY);
        hit(profiles, "ada");
        hit(members, 1);

        NewerProfileTable.open(mapper).put(new NewerProfile("ada", new byte[0], "onward"));
        Member ada = MemberTable.open(mapper).insert(new Member(1, "ada@example.com", 0));

        assertThat(profiles.get("ada")).isPresent();
        assertThat(members.get(1)).contains(ada);
    }

    @Test
    void getAndTouchDropsTheRowAsItsExpiryHasChanged() {
        ProfileTable table = ProfileTable.open(mapper);
        NearCache<String, Profile> profiles = NearCache.of(table, ROOMY);
        table.put(new Profile("ada", new byte[0]));
        hit(profiles, "ada");

        table.getAndTouch("ada");

        assertThat(profiles.size()).isZero();
    }
}
