package dev.tsubu.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Mapper;
import dev.tsubu.MapperListener;
import dev.tsubu.spring.shop.Account;
import dev.tsubu.spring.shop.AccountTable;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;

/** Two managers on one store stand for two processes. */
@ParameterizedClass
@ValueSource(strings = {"redis", "memcached", "drip"})
class CacheTest {
    private static final Account ADA = new Account(1, "ada@example.com");
    private static final AtomicInteger NAMESPACES = new AtomicInteger();

    @AutoClose
    private static final TestServer REDIS = TestServer.redis();

    @AutoClose
    private static final TestServer MEMCACHED = TestServer.memcached();

    private static Release older;
    private static Release newer;

    @Parameter
    private String store;

    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private final List<String> calls = new CopyOnWriteArrayList<>();
    private final MapperListener listener = new MapperListener() {
        @Override
        public void onWarning(String table, String message, Throwable cause) {
            warnings.add(message);
        }

        @Override
        public void onCall(String table, String operation, Duration took, Throwable failure) {
            calls.add(table + " " + operation);
        }
    };
    private final List<StoreCacheManager> managers = new ArrayList<>();
    private Mapper mapper;
    private Cache here;
    private Cache there;

    @BeforeAll
    static void compileReleases(@TempDir Path folder) throws Exception {
        older = Release.compile(folder.resolve("older"), "@Key int id");
        newer = Release.compile(folder.resolve("newer"), "@Key int id, @Nullable String nickname");
    }

    @BeforeEach
    void open(@TempDir Path folder) {
        String uri = switch (store) {
            case "redis" -> REDIS.uri() + "?";
            case "memcached" -> MEMCACHED.uri() + "?";
            default -> "drip:" + folder + "?sync=os&";
        };
        mapper = Mapper.builder(uri + "timeout=30s&namespace=" + NAMESPACES.incrementAndGet() + "/")
                .listener(listener)
                .build();
        here = process(List.of(AccountTable.class)).getCache("users");
        there = process(List.of(AccountTable.class)).getCache("users");
    }

    @AfterEach
    void close() {
        managers.forEach(StoreCacheManager::close);
        mapper.close();
    }

    @Test
    void putAndEvictReachOtherProcesses() {
        here.put(1L, ADA);
        here.put(2L, null);

        assertThat(there.get(1L, Account.class)).isEqualTo(ADA);
        assertThat(there.get(2L).get()).isNull();
        assertThat(there.get(1)).isNull();
        assertThatIllegalStateException().isThrownBy(() -> there.get(1L, String.class));

        there.evict(1L);
        assertThat(here.get(1L)).isNull();
        assertThat(warnings).isEmpty();
    }

    @Test
    void hitIsOneRead() {
        here.put("k", ADA);
        calls.clear();

        assertThat(there.get("k").get()).isEqualTo(ADA);
        assertThat(there.<Object>get("k", () -> "loaded")).isEqualTo(ADA);
        assertThat(calls).containsExactly("tsubu.cache.users getAll", "tsubu.cache.users getAll");
    }

    @Test
    void clearEmptiesOneCacheForEveryProcess() {
        CacheManager manager = process(List.of());
        List<String> others = List.of("users:", "users_003a", "Users", "", "利用者 {a}#😀");
        others.forEach(name -> manager.getCache(name).put("k", name));
        here.put("k", "old");
        here.put("generation", "old");

        there.clear();

        assertThat(here.get("k")).isNull();
        here.put("k", "new");
        assertThat(there.get("k").get()).isEqualTo("new");
        assertThat(there.get("generation")).isNull();
        assertThat(there.get("generation", () -> "new")).isEqualTo("new");
        assertThat(here.get("generation").get()).isEqualTo("new");
        assertThat(others)
                .allSatisfy(name ->
                        assertThat(manager.getCache(name).get("k").get()).isEqualTo(name));
        assertThat(warnings).isEmpty();
    }

    @Test
    void anyTextIsAKey() {
        List<String> keys = List.of("", "a b\r\nflush_all\r\n", "\ud800", "日".repeat(190), "x".repeat(100_000));

        keys.forEach(key -> here.put(key, key.length()));

        assertThat(keys).allSatisfy(key -> assertThat(there.get(key).get()).isEqualTo(key.length()));
    }

    @Test
    void entriesExpireByTheTtlOfTheirCache() throws InterruptedException {
        Cache brief = process(List.of()).getCache("brief");
        here.put("k", "stays");
        brief.put("put", "goes");
        brief.get("loaded", () -> "goes");

        while (brief.get("put") != null || brief.get("loaded") != null) {
            Thread.sleep(20);
        }

        assertThat(here.get("k").get()).isEqualTo("stays");
    }

    @Test
    void valueThatCannotBeStoredLeavesNoOldOneBehind() {
        for (Object value : List.of("\ud800", new byte[17 << 20])) {
            here.put("k", "old");
            here.put("k", value);
            assertThat(there.get("k")).isNull();
            assertThat(here.get("k", () -> value)).isSameAs(value);
        }
        assertThat(warnings).hasSize(4);

        here.put("k", "old");
        assertThatIllegalArgumentException().isThrownBy(() -> here.put("k", new Object()));
        assertThat(there.get("k")).isNull();
        assertThatIllegalArgumentException().isThrownBy(() -> here.get("k", Object::new));
    }

    @Test
    void ofRacingPutsIfAbsentOneWins() {
        here.put("k", "cleared");
        here.clear();
        CyclicBarrier start = new CyclicBarrier(8);

        List<Cache.ValueWrapper> found = Callers.results(IntStream.range(0, 8)
                .mapToObj(i -> Callers.start(() -> {
                    start.await();
                    return here.putIfAbsent("k", i);
                }))
                .toList());

        assertThat(found).containsOnlyOnce((Cache.ValueWrapper) null);
        assertThat(there.get("k").get()).isEqualTo(found.indexOf(null));
        assertThat(found.stream().filter(Objects::nonNull))
                .allMatch(hit -> hit.get().equals(found.indexOf(null)));
    }

    @Test
    void concurrentCallersShareOneLoadAfterAClearAndEachGetsItsOwnCopy() {
        here.put("k", List.of());
        there.clear();

        Callers.assertShareOneLoad(here);
    }

    @Test
    void loadCannotUndoAnEvictionAClearOrAPut() {
        List<Runnable> changes = List.of(() -> there.evict("k"), there::clear, () -> there.put("k", "new"));
        for (Runnable change : changes) {
            here.evict("k");

            assertThat(here.get("k", () -> {
                        change.run();
                        return "old";
                    }))
                    .isEqualTo("old");

            assertThat(there.get("k", () -> "new")).isEqualTo("new");
        }
    }

    @Test
    void callerThatStartsAfterAClearDoesNotGetAnEarlierLoad() throws Exception {
        CountDownLatch loading = new CountDownLatch(1);
        CountDownLatch mayEnd = new CountDownLatch(1);
        Callers.Caller<String> early = Callers.start(() -> here.get("k", () -> {
            loading.countDown();
            mayEnd.await();
            return "old";
        }));
        loading.await();

        there.clear();
        Callers.Caller<String> late = Callers.start(() -> here.get("k", () -> "new"));
        late.awaitJoining();
        mayEnd.countDown();

        assertThat(Callers.results(List.of(early, late))).containsExactly("old", "new");
    }

    @Test
    void failedLoadIsNotCached() {
        IOException failure = new IOException();

        assertThatThrownBy(() -> here.get("k", () -> {
                    throw failure;
                }))
                .isInstanceOf(Cache.ValueRetrievalException.class)
                .cause()
                .isSameAs(failure);

        assertThat(here.get("k", () -> "loaded")).isEqualTo("loaded");
    }

    @Test
    void releasesWithDifferentModelsMissEachOthersValuesAndShareEvictions() throws Exception {
        Cache ofOlder = process(older.tables()).getCache("users");
        Cache ofNewer = process(newer.tables()).getCache("users");
        Object ada = newer.newUser(1, "ada");

        ofOlder.put(1, List.of(older.newUser(1)));
        assertThat(process(older.tables()).getCache("users").get(1).get()).isEqualTo(List.of(older.newUser(1)));
        assertThat(ofNewer.get(1)).as("with a new field").isNull();
        assertThat(here.get(1)).as("without the class").isNull();

        assertThat(ofNewer.get(1, () -> List.of(ada))).containsExactly(ada);
        assertThat(ofNewer.get(1).get()).isEqualTo(List.of(ada));
        assertThat(ofOlder.get(1)).isNull();

        ofOlder.evict(1);
        assertThat(ofNewer.get(1)).isNull();
        assertThat(warnings).isEmpty();
    }

    @Test
    void worksInsideTheFunctionOfAnUpdate() {
        var notes = AutoConfigurationTest_NoteTable.open(mapper);

        notes.compute("a", note -> {
            here.putIfAbsent("k", here.get("other", () -> "loaded"));
            return note;
        });

        assertThat(there.get("k").get()).isEqualTo("loaded");
    }

    @Test
    void futuresAreServed() {
        assertThat(here.retrieve("k").join()).isNull();
        assertThat(here.retrieve("k", () -> CompletableFuture.completedFuture(ADA))
                        .join())
                .isEqualTo(ADA);
        assertThat(((Cache.ValueWrapper) there.retrieve("k").join()).get()).isEqualTo(ADA);
    }

    private CacheManager process(List<Class<?>> tables) {
        CacheTtls ttls = new CacheTtls(Duration.ofHours(1), Map.of("brief", Duration.ofMillis(50)));
        managers.add(new StoreCacheManager(mapper, ttls, new CachedTypes(tables), listener));
        return managers.get(managers.size() - 1);
    }
}
