package dev.tsubu.it.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.ManualUpkeep;
import dev.tsubu.Mapper;
import dev.tsubu.MapperException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.drip.Drip;
import dev.tsubu.driver.drip.DripTables;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.it.TestClock;
import dev.tsubu.it.Threads;
import dev.tsubu.spi.Driver;
import dev.tsubu.testkit.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** Tables whose rows expire, under a mapper that is simply left open. Nobody sweeps. */
class UnattendedTest {

    private static final Duration OVERDUE = Duration.ofHours(1).plusSeconds(5);

    private final TestClock clock = TestClock.stopped();

    @Test
    void fullRedisIsFreedOfTheEntriesOfExpiredRows() {
        try (TestServer redis = TestServer.redis("--maxmemory", "8mb");
                Jedis plain = new Jedis("127.0.0.1", redis.port(), 60_000);
                Mapper mapper = open(Mapper.builder(redis.uri()))) {
            VisitTable visits = VisitTable.open(mapper);
            assertThatThrownBy(() ->
                            IntStream.range(0, 1000).forEach(n -> visits.putAll(Visit.many(n * 200, n * 200 + 200))))
                    .isInstanceOf(MapperException.class);
            expireRows(plain);
            // Something else has taken the room that the rows left.
            plain.configSet("maxmemory", "2mb");
            assertThatThrownBy(() -> visits.insert(Visit.of(-1))).isInstanceOf(StoreUnavailableException.class);

            clock.advance(OVERDUE);

            Threads.await(
                    "the entries go",
                    () -> !plain.exists("visit#o:2::home")
                            && plain.keys("visit#[ud][:u]*").isEmpty());
            visits.insert(Visit.of(-1));
            assertThat(visits.findByPage("home").stream()).containsExactly(Visit.of(-1));
        }
    }

    @Test
    void emptyPageOfAGroupOfExpiredRowsTakesAFewCommandsAndUpkeepScansNothing() {
        expireBesideOtherKeys(2_000, 20_000);
    }

    @Test
    @Tag("slow")
    void soItIsWithAHundredThousandRowsBesideTwoMillionKeys() {
        expireBesideOtherKeys(100_000, 2_000_000);
    }

    @Test
    void compactionLeavesNothingOfIndexedRowsThatExpiredOnDrip(@TempDir Path directory) {
        expireAndCompact(directory, 1_000);
    }

    @Test
    @Tag("slow")
    void soItIsWithTwentyThousandRowsOnDrip(@TempDir Path directory) {
        expireAndCompact(directory, 20_000);
    }

    @Test
    void tableWithoutIndexesStartsNoThread() {
        Set<Thread> before = tickers();
        try (Mapper mapper = Mapper.open("memory:")) {
            BareUserTable.open(mapper).put(BareUser.of(User.of(1)));
            assertThat(tickers()).isSubsetOf(before);

            UserTable.open(mapper);
            assertThat(tickers()).anyMatch(thread -> !before.contains(thread));
        }
    }

    @Test
    void slowPassStartsByItselfAndTheThreadsAreDaemonsThatEndWithTheMapper() {
        Set<Thread> callers = ConcurrentHashMap.newKeySet();
        try (Site site = Stores.MEMORY.open()) {
            Driver watched = Tap.on(site.driver(), (method, subject, proceed) -> {
                callers.add(Thread.currentThread());
                return proceed.get();
            });
            try (Mapper mapper = open(Mapper.builder(watched).namespace(new String(site.key(""), UTF_8)))) {
                VisitTable.open(mapper).put(Visit.of(1));
                site.erase("visit:1");

                clock.advance(Duration.ofMinutes(1));

                Threads.await("the pass removes the claim", () -> site.read("visit#u:1:token1") == null);
            }
        }
        callers.remove(Thread.currentThread());
        assertThat(callers).hasSize(2).allMatch(Thread::isDaemon).noneMatch(Thread::isAlive);
    }

    private void expireAndCompact(Path directory, int rows) {
        try (Drip drip = Drip.open("drip:" + directory + "?sync=os");
                Mapper mapper = open(ManualUpkeep.on(Mapper.builder(DripTables.driver(drip, clock))))) {
            VisitTable visits = VisitTable.open(mapper);
            visits.putAll(Visit.many(0, rows));

            clock.advance(OVERDUE);
            ManualUpkeep.removeExpired(visits);
            drip.compact(Drip.END, DripTables.compactionRule(clock));

            assertThat(drip.read(0, 100)).as("the list of indexes").hasSize(1);
        }
    }

    private void expireBesideOtherKeys(int rows, int otherKeys) {
        try (TestServer redis = TestServer.redis();
                Jedis plain = new Jedis("127.0.0.1", redis.port(), 120_000);
                Mapper mapper = open(ManualUpkeep.on(Mapper.builder(redis.uri())))) {
            VisitTable visits = VisitTable.open(mapper);
            visits.putAll(Visit.many(0, rows));
            expireRows(plain);
            clock.advance(Duration.ofMinutes(30));
            visits.put(new Visit(-1, "renewed", null, 0));
            for (int from = 0; from < otherKeys; from += 20_000) {
                plain.eval("for n = ARGV[1], ARGV[1] + 19999 do redis.call('SET', 'other' .. n, 1) end", 0, "" + from);
            }
            plain.configResetStat();

            clock.advance(OVERDUE);
            ManualUpkeep.removeExpired(visits);

            assertThat(plain.info("commandstats")).contains("cmdstat_pttl").doesNotContain("cmdstat_scan");
            assertThat(plain.dbSize())
                    .as("with the list of indexes, and a row, its claim and its reminder")
                    .isEqualTo(otherKeys + 4);
            plain.configResetStat();
            assertThat(visits.findByPage("home").page(20, null).rows()).isEmpty();
            assertThat(commandsOf(plain)).isBetween(1, 5);
        }
    }

    private Mapper open(Mapper.Builder builder) {
        return builder.clock(clock).timeout(Site.TIMEOUT).build();
    }

    /** Does to the rows what Redis would do after their hour. */
    private static void expireRows(Jedis plain) {
        plain.del(plain.keys("visit:*").toArray(String[]::new));
    }

    private static int commandsOf(Jedis plain) {
        Matcher calls = Pattern.compile(":calls=(\\d+)").matcher(plain.info("commandstats"));
        return calls.results().mapToInt(call -> Integer.parseInt(call.group(1))).sum();
    }

    private static Set<Thread> tickers() {
        Set<Thread> threads = new HashSet<>(Thread.getAllStackTraces().keySet());
        threads.removeIf(thread -> !thread.getName().equals("tsubu-upkeep"));
        return threads;
    }
}
