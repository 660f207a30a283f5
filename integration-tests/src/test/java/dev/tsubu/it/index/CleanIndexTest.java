package dev.tsubu.it.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tsubu.IndexNotReadyException;
import dev.tsubu.ManualUpkeep;
import dev.tsubu.Mapper;
import dev.tsubu.Query;
import dev.tsubu.SchemaMismatchException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.row.Envelope;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.it.Heard;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.it.TestClock;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Item;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What counts and skips cost, and that whatever can leave a dead entry stops them from trusting the members. */
class CleanIndexTest {
    /** The columns of {@link Tale} that it needs, as they were before it had indexes. */
    @Model(realName = "tale")
    record Bare(@Key long id, List<String> tags) {}

    /** {@link Tale} when it had one index. */
    @Model(realName = "tale")
    record Tagged(@Key long id, @Index(orderBy = "at") List<String> tags, Integer at) {}

    @AutoClose
    private final Site redis = Stores.REDIS.open();

    private final TestClock stopped = TestClock.stopped();
    private final List<String> trips = new ArrayList<>();
    private int rowsMoved;
    private int bytesPeeked;

    static Stream<Site> atomic() {
        return Stores.indexed().filter(site -> site.store() != Stores.CLUSTER);
    }

    @Test
    void cleanCountIsOneRoundTripAndOnlyTheRowsThatAreReturnedMove() {
        TaleTable tales = watched(redis);
        tales.putAll(Tale.many(1200));
        tales.delete(0L);
        Query<Integer, Tale> tea = tales.findByTags("tea");
        // A count needs no recent copy of the list.
        stopped.advance(Duration.ofMinutes(1));

        assertThat(measure(tea::count)).isEqualTo(1199);
        assertThat(trips).containsExactly("tally");
        assertThat(measure(tea.range(1000, null)::count)).isEqualTo(200);
        assertThat(trips).containsExactly("tally");
        assertThat(measure(tales::count)).isEqualTo(1199);
        assertThat(trips).containsExactly("tally");
        assertThat(measure(tea::first)).contains(Tale.of(1));
        assertThat(rowsMoved).isOne();
        assertThat(measure(tea.descending().skip(1100)::first)).contains(Tale.of(99));
        assertThat(trips).contains("tally").doesNotContain("peekAll");
        assertThat(rowsMoved).isOne();
        assertThatIllegalArgumentException().isThrownBy(() -> tea.skip(-1));
    }

    @Test
    void joinedQueriesTakeTheRoundTripsOfOneAndMoveOnlyTheirPage() {
        TaleTable tales = watched(redis);
        tales.putAll(Tale.many(1200).stream()
                .map(row -> TaleTable.builder(row).author("a" + row.id() % 40).build())
                .toList());
        Query<Integer, Tale> feed = IntStream.range(0, 30)
                .mapToObj(n -> tales.latestOf("a" + n))
                .reduce(Query::or)
                .orElseThrow()
                .descending();

        assertThat(measure(() -> feed.page(20, null)).rows())
                .hasSize(20)
                .first()
                .returns(1189L, Tale::id);
        assertThat(trips).containsExactly("rangeAll", "getAll");
        assertThat(rowsMoved).isEqualTo(21);
        assertThat(measure(feed::count)).isEqualTo(900);
        assertThat(trips).containsExactly("countAll", "get");
        assertThat(measure(feed.skip(899)::first)).map(Tale::id).contains(0L);
        assertThat(rowsMoved).isOne();
        assertThat(feed.stream().map(Tale::id)).hasSize(900).isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void queryAmongManyKeysMovesOnlyItsPage() {
        TaleTable tales = watched(redis);
        tales.putAll(Tale.many(1200));
        List<Long> odd = LongStream.range(0, 1500).map(n -> 2 * n + 1).boxed().toList();
        Query<Long, Tale> some = tales.orderedByKey().among(odd).descending();

        assertThat(measure(some::count)).isEqualTo(600);
        assertThat(trips).containsExactly("countAll", "countAll", "get");
        assertThat(measure(() -> some.page(2, null)).rows()).map(Tale::id).containsExactly(1199L, 1197L);
        assertThat(trips).containsExactly("rangeAll", "rangeAll", "getAll");
        assertThat(rowsMoved).isEqualTo(3);
        assertThat(some.among(List.of(255L, 256L)).stream()).map(Tale::id).containsExactly(256L, 255L);
    }

    @Test
    void orRefusesAnotherFinderAndWhatWouldHoldForOneSideOnly() {
        TaleTable tales = watched(redis);
        Query<Integer, Tale> tea = tales.findByTags("tea");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> tea.or(tales.latestOf("ada")))
                .withMessageContaining("one finder");
        for (Query<Integer, Tale> narrowed :
                List.of(tea.descending(), tea.skip(1), tea.range(1, null), tea.among(List.of(1)))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> tea.or(narrowed))
                    .withMessageContaining("Call or before");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> narrowed.or(tea))
                    .withMessageContaining("Call or before");
        }
    }

    @Test
    void otherCountsAndSkipsMoveOnlyTheEndOfEachRow() {
        try (Site cluster = Stores.CLUSTER.open()) {
            TaleTable tales = watched(cluster);
            tales.putAll(Tale.many(1100).stream()
                    .map(row -> TaleTable.builder(row).text("x".repeat(2000)).build())
                    .toList());
            Query<Integer, Tale> tea = tales.findByTags("tea");

            assertThat(measure(tea::count)).isEqualTo(1100);
            assertThat(rowsMoved).isZero();
            assertThat(bytesPeeked).isBetween(1100, 1100 * 300);
            assertThat(measure(tea.skip(1050)::first)).map(Tale::id).contains(1050L);
            assertThat(rowsMoved).isOne();
        }
    }

    @ParameterizedTest
    @MethodSource("atomic")
    void fencedWriterThatDiesEndsItForAReaderThatKnewItClean(Site site) {
        TaleTable tales = cleanWithThree(site);
        Driver dying = Tap.on(site.driver(), (method, subject, proceed) -> {
            if (method.equals("removeAll")) {
                throw new StoreUnavailableException("gone");
            }
            return proceed.get();
        });

        TaleTable.open(site.builder(dying).listener(new Heard()).build()).delete(1L);

        assertThat(tales.findByTags("tea").count()).isEqualTo(2);
        assertThat(tales.findByTags("tea").skip(2).first()).isEmpty();
        assertThat(measure(tales.findByTags("tea")::estimateCount)).isEqualTo(3);
        assertThat(rowsMoved + bytesPeeked).isZero();

        hurried(site).sweepIndexes();
        assertCleanWith(2, site);
    }

    @Test
    void fencedWriterEndsItBeforeItsFirstEntry() {
        TaleTable tales = cleanWithThree(redis);
        List<Long> counts = new ArrayList<>();
        Driver slow = Tap.on(redis.driver(), (method, subject, proceed) -> {
            Object result = proceed.get();
            if (method.equals("addAll")) {
                counts.add(tales.count());
            }
            return result;
        });

        TaleTable.open(redis.builder(slow).build()).insert(Tale.of(3));

        assertThat(counts).containsExactly(3L);
    }

    @Test
    void rowThatExpiresEndsItAndKeepsASweepFromRestoringIt() {
        TaleTable tales = cleanWithThree(redis);
        TaleTable writer = TaleTable.open(redis.mapper());
        writer.put(TaleTable.builder(Tale.of(1))
                .ends(Instant.now().plusSeconds(3600))
                .build());
        assertThat(isMarked(redis)).isFalse();
        hurried(redis).sweepIndexes();

        // As the store does in an hour.
        redis.erase("tale:1");

        assertThat(tales.count()).isEqualTo(2);
        assertThat(hurried(redis).count()).isEqualTo(2);
    }

    @Test
    void transactionThatMakesARowExpireEndsIt() {
        TaleTable tales = cleanWithThree(redis);
        Mapper mapper = redis.mapper();
        Tale mortal = TaleTable.builder(Tale.of(1))
                .ends(Instant.now().plusSeconds(3600))
                .build();
        TaleTable writer = TaleTable.open(mapper);

        mapper.useTransaction(transaction -> transaction.put(writer, mortal));
        redis.erase("tale:1");

        assertThat(tales.count()).isEqualTo(2);
    }

    @ParameterizedTest
    @MethodSource("atomic")
    void expiringWriteThatStallsUntilTheIndexIsCleanAgainStillEndsItFirst(Site site) {
        cleanWithThree(site);
        AtomicBoolean stalls = new AtomicBoolean();
        List<Boolean> markedAtCommit = new ArrayList<>();
        Driver slow = Tap.onAtomic(site.driver(), (method, subject, proceed) -> {
            if (method.equals("commitAll") && stalls.getAndSet(false)) {
                hurried(site).sweepIndexes();
                assertThat(isMarked(site)).isTrue();
            }
            Object result = proceed.get();
            if (List.of(Committed.APPLIED).equals(result)) {
                markedAtCommit.add(isMarked(site));
            }
            return result;
        });
        Mapper mapper = site.builder(slow).clock(stopped).build();
        TaleTable writer = TaleTable.open(mapper);
        Tale mortal = TaleTable.builder(Tale.of(3))
                .ends(stopped.instant().plusSeconds(3600))
                .build();

        stalls.set(true);
        writer.put(mortal);
        writer.delete(mortal.id());
        stalls.set(true);
        mapper.useTransaction(transaction -> transaction.put(writer, mortal));

        assertThat(markedAtCommit).containsExactly(false, false, false);
    }

    @Test
    void writeThatCannotFindItsOldEntriesEndsIt() {
        for (boolean corrupt : List.of(true, false)) {
            try (Site site = Stores.REDIS.open()) {
                TaleTable tales = cleanWithThree(site);
                site.write("tale:1", corrupt ? new byte[] {(byte) 0xc1} : Envelope.EMPTY.around(site.read("tale:1")));

                hurried(site).delete(1L);

                assertThat(tales.count()).isEqualTo(2);
            }
        }
    }

    @Test
    void fencedWriteDuringASweepKeepsItFromMarking() {
        TaleTable fenced = TaleTable.open(redis.builder(Tap.fenced(redis.driver()))
                .clock(TestClock.hurried())
                .build());
        fenced.putAll(Tale.many(3));
        AtomicBoolean written = new AtomicBoolean();
        Driver raced = Tap.onAtomic(redis.driver(), (method, subject, proceed) -> {
            if (method.equals("range") && hasKey(redis, "cleaning") && !written.getAndSet(true)) {
                fenced.delete(1L);
            }
            return proceed.get();
        });

        TaleTable.open(redis.builder(raced).clock(TestClock.hurried()).build()).sweepIndexes();

        assertThat(written).isTrue();
        assertThat(isMarked(redis)).isFalse();
    }

    @Test
    void rebuildThatRacesADeleteLeavesNoDeadEntry() {
        TaleTable tales = cleanWithThree(redis);
        AtomicBoolean deleted = new AtomicBoolean();
        Driver raced = Tap.onAtomic(redis.driver(), (method, subject, proceed) -> {
            if (List.of("addAll", "commitAll").contains(method) && !deleted.getAndSet(true)) {
                tales.delete(1L);
            }
            return proceed.get();
        });

        TaleTable.open(redis.builder(raced).build()).rebuildIndexes();

        assertCleanWith(2, redis);
    }

    @Test
    void indexAddedToRowsIsCleanAfterARebuildAndASweep() {
        CleanIndexTest_BareTable.open(redis.mapper())
                .putAll(List.of(new Bare(1, List.of("tea")), new Bare(2, List.of("tea"))));
        TaleTable tales = hurried(redis);

        assertThatThrownBy(tales.orderedByKey()::count).isInstanceOf(IndexNotReadyException.class);
        assertThatThrownBy(tales.orderedByKey()::estimateCount).isInstanceOf(IndexNotReadyException.class);
        assertThat(tales.count()).isEqualTo(2);
        tales.rebuildIndexes();
        assertThat(isMarked(redis)).isFalse();
        tales.sweepIndexes();

        assertCleanWith(2, redis);
    }

    @Test
    void upkeepRemovesWhatAWriterLeftBeforeItKnewOfTheIndexes() {
        CleanIndexTest_BareTable unaware = CleanIndexTest_BareTable.open(redis.builder(Tap.on(
                        redis.driver(),
                        (method, subject, proceed) ->
                                // Its copy of the list is from before the indexes.
                                method.equals("get") ? null : proceed.get()))
                .build());
        TaleTable tales = watched(redis);
        tales.putAll(Tale.many(3));
        unaware.delete(1L);

        stopped.advance(Duration.ofSeconds(8));
        ManualUpkeep.watchAndRepair(tales);

        assertCleanWith(2, redis);
    }

    @Test
    void indexThatJoinsOthersOnAnEmptyTableDoesNotStartClean() {
        var older = CleanIndexTest_TaggedTable.open(
                redis.builder(redis.driver()).clock(stopped).build());
        older.delete(1L);
        TaleTable tales = watched(redis);
        tales.putAll(Tale.many(3));

        // On a machine so busy that its copy of the list has run out, it is refused instead.
        boolean deleted = catchThrowableOfType(SchemaMismatchException.class, () -> older.delete(1L)) == null;

        assertThat(tales.count()).isEqualTo(deleted ? 2 : 3);
        RawValue marks = RawMap.parse(redis.read("tale#meta")).get(new StoredKey.Name("clean"));
        assertThat(RawMap.parse(marks.bytes()).entries().keySet())
                .containsExactly(RawValue.of(new StoredKey.Name("O:.tags:.at")));
    }

    @Test
    void slowPassMakesItCleanAgain() {
        cleanWithThree(redis);
        TaleTable.open(redis.builder(Tap.fenced(redis.driver())).build()).delete(1L);
        assertThat(isMarked(redis)).isFalse();

        ManualUpkeep.passSlowly(hurried(redis), time -> {});

        assertCleanWith(2, redis);
    }

    @Test
    void droppedIndexIsNotCountedByItsOldMark() {
        TaleTable tales = cleanWithThree(redis);

        hurried(redis).dropIndex("findByTags");

        assertThatThrownBy(tales.findByTags("tea")::count).isInstanceOf(IndexNotReadyException.class);
        assertThat(isMarked(redis)).isFalse();
    }

    @Test
    void tableThatTheFirstReleaseCanWriteIsNeverClean() {
        UserTable users = UserTable.open(
                redis.builder(redis.driver()).clock(TestClock.hurried()).build());
        users.putAll(User.many(3));
        users.sweepIndexes();

        // As a writer of 0.1.0 does that dies before its clean-up.
        redis.erase("u:1");

        assertThat(users.findByOrg("acme").count()).isEqualTo(2);
    }

    @Test
    void storeThatMayEvictIsNeverClean() {
        try (Site evicting = Stores.REDIS.open(Stores.REDIS.uri() + "&eviction=accept", "evicting-tales/")) {
            TaleTable tales = TaleTable.open(evicting.mapper());
            tales.putAll(Tale.many(3));

            evicting.erase("tale:1");

            assertThat(tales.count()).isEqualTo(2);
        }
    }

    private TaleTable cleanWithThree(Site site) {
        TaleTable.open(site.mapper()).putAll(Tale.many(3));
        return assertCleanWith(3, site);
    }

    private TaleTable assertCleanWith(int rows, Site site) {
        TaleTable tales = watched(site);
        assertThat(measure(tales::count)).isEqualTo(rows);
        assertThat(rowsMoved + bytesPeeked).isZero();
        assertThat(measure(tales.findByTags("tea")::count)).isEqualTo(rows);
        assertThat(rowsMoved + bytesPeeked).isZero();
        return tales;
    }

    private static boolean isMarked(Site site) {
        return hasKey(site, "clean");
    }

    private static boolean hasKey(Site site, String name) {
        return RawMap.parse(site.read("tale#meta")).get(new StoredKey.Name(name)) != null;
    }

    private static TaleTable hurried(Site site) {
        return TaleTable.open(
                site.builder(site.driver()).clock(TestClock.hurried()).build());
    }

    private TaleTable watched(Site site) {
        return TaleTable.open(site.builder(Tap.onAtomic(site.driver(), this::watch))
                .clock(stopped)
                .build());
    }

    private <T> T measure(Supplier<T> call) {
        trips.clear();
        rowsMoved = 0;
        bytesPeeked = 0;
        return call.get();
    }

    private Object watch(String method, Object subject, Supplier<Object> proceed) {
        Object result = proceed.get();
        trips.add(method);
        if (result instanceof Item && !new String((byte[]) subject, UTF_8).endsWith("#meta")) {
            rowsMoved++;
        } else if (result instanceof List<?> values) {
            for (Object value : values) {
                rowsMoved += value instanceof Item ? 1 : 0;
                bytesPeeked += method.equals("peekAll") && value instanceof byte[] end ? end.length : 0;
            }
        }
        return result;
    }
}
