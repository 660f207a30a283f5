package dev.tsubu.redis.internal;

import static dev.tsubu.redis.internal.Calls.admin;
import static dev.tsubu.redis.internal.Calls.bytes;
import static dev.tsubu.redis.internal.Calls.commit;
import static dev.tsubu.redis.internal.Calls.contents;
import static dev.tsubu.redis.internal.Calls.member;
import static dev.tsubu.redis.internal.Calls.open;
import static dev.tsubu.redis.internal.Calls.patient;
import static dev.tsubu.redis.internal.Calls.statistic;
import static dev.tsubu.redis.internal.Calls.text;
import static dev.tsubu.redis.internal.Calls.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.CorruptRowException;
import dev.tsubu.LimitExceededException;
import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Commit.Check;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.IncrementSupport;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.TouchSupport;
import dev.tsubu.spi.Write;
import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.FaultProxy.Fault;
import dev.tsubu.testkit.TestServer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

/** Redis undoes no script, so whatever refuses one must do so before its first change. */
class CommitRefusalTest {
    @AutoClose
    private static final TestServer SERVER = TestServer.redis();

    private static final List<String> COMMANDS = List.of("del", "set", "zadd", "zrem");
    private static final Commit EVERYTHING = using(COMMANDS);

    @AutoClose
    private final Jedis admin = admin(SERVER);

    @AutoClose
    private final Driver driver = open(SERVER.uri().replace("//", "//app:secret@"));

    @BeforeEach
    void reset() {
        admin.configSet("maxmemory", "0");
        admin.flushAll();
        admin.mset("read", "v", "doomed", "v", "old", "v");
        admin.zadd("shrinks", 0, "m");
        permit("+@all");
    }

    @Test
    void fullServerRefusesEveryCommitThatAddsAndTakesTheRest() {
        for (List<String> commands : mixes()) {
            reset();
            admin.configSet("maxmemory", "1");

            if (commands.contains("set") || commands.contains("zadd")) {
                assertRefused(using(commands), StoreUnavailableException.class, "OOM");
            } else {
                assertThat(commit(driver, using(commands))).isEqualTo(Committed.APPLIED);
                assertThat(admin.exists("doomed", "shrinks")).isEqualTo(2 - commands.size());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"del", "set", "zadd", "zrem"})
    void deniedCommandRefusesEveryCommitThatNeedsItAndNoOther(String denied) {
        for (List<String> commands : mixes()) {
            reset();
            permit("+@all", "-" + denied);

            if (commands.contains(denied)) {
                assertRefused(using(commands), StoreUnavailableException.class, "the user needs");
            } else {
                assertThat(commit(driver, using(commands))).isEqualTo(Committed.APPLIED);
            }
        }
    }

    @Test
    void keyThatIsDeniedRefusesTheWholeCommit() {
        permit("+@all", "resetkeys", "~read", "~doomed", "~old", "~grows", "~shrinks");
        assertRefused(EVERYTHING, StoreUnavailableException.class, "NOPERM");

        // Redis 6 cannot permit a command on only some keys.
        if (statistic(admin, "redis_version:") > 6) {
            permit("+@all", "-set", "(+set ~new)");
            assertRefused(EVERYTHING, StoreUnavailableException.class, "NOPERM");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"read", "new", "grows", "shrinks"})
    void keyOfAnotherTypeRefusesTheWholeCommit(String key) {
        admin.del(key);
        admin.hset(key, "field", "v");

        assertRefused(EVERYTHING, CorruptRowException.class, "another Redis type");
    }

    @Test
    void emptyValueIsNotTakenForAnAbsentKey() {
        admin.set("new", "");

        assertThat(commit(driver, EVERYTHING).found())
                .singleElement()
                .satisfies(found -> assertThat(text(found.item())).isEmpty());
    }

    @Test
    void commitTakesMoreMembersThanLuaUnpacks() {
        List<Member> many =
                IntStream.range(0, 10_001).mapToObj(i -> member("big", "m" + i)).toList();

        assertThat(commit(driver, new Commit(List.of(), List.of(), many, List.of())))
                .isEqualTo(Committed.APPLIED);
        assertThat(admin.zcard("big")).isEqualTo(10_001);
        assertThat(commit(driver, new Commit(List.of(), List.of(), List.of(), many)))
                .isEqualTo(Committed.APPLIED);
        assertThat(admin.exists("big")).isFalse();
    }

    @Test
    void commitThatRedisWouldNotReadIsNotSent() {
        byte[] value = new byte[1 << 20];
        List<Write> large = IntStream.range(0, 513)
                .mapToObj(i -> Write.put(bytes("k" + i), value))
                .toList();
        List<Member> many = Collections.nCopies(600_000, member("big", "m"));

        assertRefused(new Commit(List.of(), large, List.of(), List.of()), LimitExceededException.class, "at most");
        assertRefused(new Commit(List.of(), List.of(), many, List.of()), LimitExceededException.class, "at most");
    }

    @Test
    void commitOrIncrementWhoseReplyIsLostIsSentOnce() {
        try (FaultProxy proxy = FaultProxy.to(SERVER);
                Driver cut = open(proxy.uri())) {
            commit(cut, using(List.of()));
            ((IncrementSupport) cut).increment(bytes("count"), 1, 60_000, patient());
            admin.configResetStat();

            proxy.failNextReply(Fault.DISCONNECT);
            assertThat(commit(cut, EVERYTHING).failure()).isInstanceOf(OutcomeUnknownException.class);
            assertThat(statistic(admin, "cmdstat_evalsha:calls=")).isEqualTo(1);
            assertThat(admin.exists("new", "grows")).isEqualTo(2);

            for (long ttlMillis : new long[] {0, 60_000}) {
                cut.ping(patient());
                proxy.failNextReply(Fault.DISCONNECT);
                assertThatThrownBy(() -> ((IncrementSupport) cut).increment(bytes("count"), 1, ttlMillis, patient()))
                        .isInstanceOf(OutcomeUnknownException.class);
            }
            assertThat(admin.get("count")).isEqualTo("3");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"+pexpire", "-pexpire"})
    void touchWorksWithOrWithoutPexpire(String permission) {
        permit("+hello", "+evalsha", "+eval", "+get", "+set", permission);
        admin.configResetStat();

        var touched = ((TouchSupport) driver).getAndTouch(bytes("old"), 600_000, bytes("x"), false, patient());

        assertThat(touched.renewed()).isTrue();
        assertThat(admin.get("old")).isEqualTo(text(touched.item())).isEqualTo("v");
        assertThat(admin.pttl("old")).isBetween(1L, 600_000L);
        assertThat(statistic(admin, "cmdstat_set:calls=")).isEqualTo(permission.startsWith("+") ? 0 : 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"get", "set", "pttl", "incrby"})
    void deniedCommandLeavesACountAsItIs(String denied) {
        admin.set("count", "1");
        permit("+@all", "-" + denied);

        assertThatThrownBy(() -> increment("count", 1, 600_000))
                .isInstanceOf(StoreUnavailableException.class)
                .hasMessageContaining("the user needs");
        assertThat(admin.get("count")).isEqualTo("1");
        assertThat(admin.pttl("count")).isEqualTo(-1);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 600_000})
    void countIsExactToTheEndsOfLongAndRefusedBeyond(long ttlMillis) {
        admin.set("up", "1");

        assertThat(increment("up", Long.MAX_VALUE - 2, ttlMillis)).isEqualTo(Long.MAX_VALUE - 1);
        assertThat(increment("down", Long.MIN_VALUE, ttlMillis)).isEqualTo(Long.MIN_VALUE);
        assertThatThrownBy(() -> increment("up", 2, ttlMillis)).isInstanceOf(LimitExceededException.class);
        assertThatThrownBy(() -> increment("down", -1, ttlMillis)).isInstanceOf(LimitExceededException.class);
        assertThatThrownBy(() -> increment("old", 1, ttlMillis)).isInstanceOf(CorruptRowException.class);
        assertThatThrownBy(() -> increment("shrinks", 1, ttlMillis)).isInstanceOf(CorruptRowException.class);

        assertThat(increment("up", 1, 2 * ttlMillis)).isEqualTo(Long.MAX_VALUE);
        assertThat(admin.pttl("up")).isBetween(ttlMillis == 0 ? -1L : 1L, ttlMillis);
        assertThat(admin.pttl("down")).isBetween(ttlMillis == 0 ? -1L : 1L, ttlMillis);
        assertThat(admin.pttl("old")).isEqualTo(-1);
    }

    private long increment(String key, long delta, long ttlMillis) {
        return ((IncrementSupport) driver).increment(bytes(key), delta, ttlMillis, patient());
    }

    private void permit(String... rules) {
        List<String> all = new ArrayList<>(List.of("reset", "on", ">secret", "~*"));
        all.addAll(List.of(rules));
        admin.aclSetUser("app", all.toArray(String[]::new));
    }

    private void assertRefused(Commit commit, Class<? extends MapperException> type, String cause) {
        Map<String, String> before = contents(admin);

        assertThat(commit(driver, commit).failure()).isInstanceOf(type).hasMessageContaining(cause);

        assertThat(contents(admin)).isEqualTo(before);
    }

    /** Returns every subset of the commands. */
    private static List<List<String>> mixes() {
        return IntStream.range(0, 1 << COMMANDS.size())
                .mapToObj(bits -> COMMANDS.stream()
                        .filter(command -> (bits & (1 << COMMANDS.indexOf(command))) != 0)
                        .toList())
                .toList();
    }

    /** Returns a commit that checks one key, and makes its changes with just these commands. */
    private static Commit using(List<String> commands) {
        List<Write> writes = new ArrayList<>();
        if (commands.contains("set")) {
            writes.add(write("old", "w"));
            writes.add(write("new", "w").ifAbsent());
        }
        if (commands.contains("del")) {
            writes.add(Write.delete(bytes("doomed")));
        }
        return new Commit(
                List.of(new Check(bytes("read"), new Item(bytes("v"), 0, 0))),
                writes,
                commands.contains("zadd") ? List.of(member("grows", "m")) : List.of(),
                commands.contains("zrem") ? List.of(member("shrinks", "m")) : List.of());
    }
}
