package dev.tsubu.testkit;

import static dev.tsubu.spi.Capability.ATOMIC_COMMIT;
import static dev.tsubu.spi.Capability.COMPARE_AND_DELETE;
import static dev.tsubu.spi.Capability.COMPARE_AND_SET;
import static dev.tsubu.spi.Capability.EXPIRY;
import static dev.tsubu.spi.Capability.FLAGS;
import static dev.tsubu.spi.Capability.INSERT;
import static dev.tsubu.spi.Capability.KEEP_EXPIRY;
import static dev.tsubu.spi.Capability.ORDERED_SETS;
import static dev.tsubu.spi.Capability.SCAN;
import static dev.tsubu.testkit.StoreUnderTest.bytes;
import static dev.tsubu.testkit.StoreUnderTest.deadline;
import static dev.tsubu.testkit.StoreUnderTest.text;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.MapperException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.spi.AtomicSupport;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Commit.Check;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Committed.Status;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.Write;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Commits of several keys. The keys share a hash tag, so that a cluster can change them together too. */
abstract class AtomicRules {
    private static final String A = "{t}a";
    private static final String B = "{t}b";
    private static final String C = "{t}c";
    private static final String D = "{t}d";
    private static final String SET = "{t}set";

    private final StoreUnderTest store;

    AtomicRules(StoreUnderTest store) {
        this.store = store;
    }

    @Test
    void commitMakesAllOfItsChanges() {
        if (store.refuses(ATOMIC_COMMIT, INSERT, COMPARE_AND_SET, COMPARE_AND_DELETE, ORDERED_SETS)) {
            return;
        }
        assertThat(atomic().isAtomic(store.key("{t}"))).isTrue();
        assertApplied(new Commit(List.of(), List.of(store.put(D, "blind")), members("kept", "old"), List.of()));
        List<Write> writes = List.of(
                store.put(A, "new").ifUnchanged(store.store(A, "old")),
                store.delete(B).ifUnchanged(store.store(B, "old")),
                store.put(C, "new").ifAbsent(),
                store.delete(D),
                store.delete("{t}never"));

        assertApplied(new Commit(List.of(), writes, members("kept", "new"), members("old", "never")));

        assertThat(Stream.of(A, B, C, D).map(store::value)).containsExactly("new", null, "new", null);
        assertThat(stored()).containsExactly("kept", "new");
    }

    @Test
    void anyFailedConditionStopsEveryChange() {
        if (store.refuses(ATOMIC_COMMIT, INSERT, COMPARE_AND_SET, COMPARE_AND_DELETE, ORDERED_SETS)) {
            return;
        }
        assertApplied(new Commit(List.of(), List.of(), members("old"), List.of()));
        Item stale = store.store(A, "stale");
        store.store(A, "old");
        Item gone = store.store(B, "gone");
        store.apply(store.delete(B));
        Write other = store.put(C, "new");
        Stream<Commit> byChecks = Stream.of(absent(A), new Check(store.key(A), stale), new Check(store.key(B), gone))
                .map(check -> new Commit(List.of(check), List.of(other), members("new"), members("old")));
        Stream<Commit> byWrites = Stream.of(
                        store.put(A, "new").ifAbsent(),
                        store.put(A, "new").ifUnchanged(stale),
                        store.delete(A).ifUnchanged(stale),
                        store.put(B, "new").ifUnchanged(gone),
                        store.delete(B).ifUnchanged(gone))
                .map(write -> new Commit(List.of(), List.of(other, write), members("new"), members("old")));

        Stream.concat(byChecks, byWrites).forEach(commit -> {
            assertThat(commit(commit).found())
                    .map(found -> store.name(found.key()))
                    .containsExactly(store.name(commit.conditions().get(0).key()));
            assertThat(Stream.of(A, B, C).map(store::value)).containsExactly("old", null, null);
            assertThat(stored()).containsExactly("old");
        });
    }

    @Test
    void conflictTellsWhatEachFailedKeyHoldsFitForAnotherCommit() {
        if (store.refuses(ATOMIC_COMMIT, INSERT, COMPARE_AND_SET)) {
            return;
        }
        byte[] binary = {0, (byte) 0xff, '\r', '\n'};
        store.apply(Write.put(store.key(A), binary));
        Item gone = store.store(B, "gone");
        store.apply(store.delete(B));
        List<Check> checks = List.of(new Check(store.key(B), gone), absent(C));

        Committed answer = commit(new Commit(checks, List.of(store.put(A, "new").ifAbsent()), List.of(), List.of()));

        assertThat(answer.status()).isEqualTo(Status.CONFLICT);
        assertThat(answer.found()).map(found -> store.name(found.key())).containsExactlyInAnyOrder(A, B);
        for (Check found : answer.found()) {
            Item item = found.item();
            assertThat(item == null ? null : item.value())
                    .isEqualTo(store.name(found.key()).equals(A) ? binary : null);
        }
        assertApplied(new Commit(answer.found(), List.of(), List.of(), List.of()));
    }

    @Test
    void checksLeaveTheirKeysAsTheyAre() {
        if (store.refuses(ATOMIC_COMMIT, COMPARE_AND_SET)) {
            return;
        }
        Item read = store.store(A, "old");

        assertApplied(new Commit(List.of(), List.of(), List.of(), List.of()));
        assertApplied(new Commit(
                List.of(new Check(store.key(A), read), absent(B)), List.of(store.put(C, "1")), List.of(), List.of()));

        assertThat(store.value(B)).isNull();
        assertThat(store.apply(store.put(A, "new").ifUnchanged(read))).isTrue();
    }

    @Test
    void writesOfACommitSetKeepOrClearTheExpiry() {
        if (store.refuses(ATOMIC_COMMIT, COMPARE_AND_SET, EXPIRY, KEEP_EXPIRY, SCAN)) {
            return;
        }
        Stream.of(A, B, C, D).forEach(name -> store.apply(store.put(name, "old").expiringIn(Duration.ofHours(1))));
        List<Write> writes = List.of(
                store.put(A, "new").expiringIn(Duration.ofHours(3)),
                store.put(B, "new").ifUnchanged(store.item(B)).keepingExpiry(),
                store.put(C, "new"));

        assertApplied(new Commit(List.of(new Check(store.key(D), store.item(D))), writes, List.of(), List.of()));

        assertThat(Stream.of(A, B, C, D).map(store::hoursLeft)).containsExactly(3L, 1L, 0L, 1L);
    }

    @Test
    void expiredKeyIsAbsentToACommit() {
        if (store.refuses(ATOMIC_COMMIT, EXPIRY)) {
            return;
        }
        store.apply(store.put(A, "old").expiringIn(Duration.ofMillis(1)));
        store.awaitExpiry(A);

        assertApplied(new Commit(List.of(absent(A)), List.of(), List.of(), List.of()));
    }

    @Test
    void eachCommitOfABatchHasItsOwnResult() {
        if (store.refuses(ATOMIC_COMMIT, INSERT)) {
            return;
        }
        store.store(B, "old");
        List<Commit> commits = Stream.of(A, B, C, C)
                .map(name -> writing(store.put(name, "new").ifAbsent()))
                .toList();

        List<Status> results = atomic().commitAll(commits, deadline()).stream()
                .map(Committed::status)
                .toList();

        assertThat(results.subList(0, 2)).containsExactly(Status.APPLIED, Status.CONFLICT);
        assertThat(results.subList(2, 4)).containsExactlyInAnyOrder(Status.APPLIED, Status.CONFLICT);
    }

    @Test
    void commitMayHoldThousandsOfChanges() {
        if (store.refuses(ATOMIC_COMMIT, INSERT, ORDERED_SETS)) {
            return;
        }
        String[] names =
                IntStream.range(10_000, 19_000).mapToObj(String::valueOf).toArray(String[]::new);
        List<Write> writes = Stream.of(names)
                .limit(2_000)
                .map(name -> store.put("{t}" + name, name).ifAbsent())
                .toList();

        assertApplied(new Commit(List.of(), writes, members(names), List.of()));
        assertThat(store.value("{t}11999")).isEqualTo("11999");
        assertThat(stored()).hasSize(names.length);

        assertApplied(new Commit(List.of(), List.of(), List.of(), members(names)));
        assertThat(stored()).isEmpty();
    }

    @Test
    void commitWithAnUndeclaredWriteChangesNothing() {
        if (store.refuses(ATOMIC_COMMIT)) {
            return;
        }
        Commit commit = writing(store.put(A, "new"), store.put(B, "new").withFlags(1));
        MapperException failure;
        try {
            failure = commit(commit).failure();
        } catch (MapperException thrown) {
            failure = thrown;
        }

        if (store.declares(FLAGS)) {
            assertThat(store.item(B).flags()).isEqualTo(1);
        } else {
            assertThat(failure).isInstanceOf(UnsupportedByStoreException.class);
            assertThat(store.value(A)).isNull();
        }
    }

    @Test
    void keysOutsideAnAtomicPrefixCommitWholeOrNotAtAll() {
        if (store.refuses(ATOMIC_COMMIT)) {
            return;
        }
        boolean promised = atomic().isAtomic(store.key(""));
        List<String> names = IntStream.range(0, 20).mapToObj(i -> "k" + i).toList();

        Status status = commit(writing(
                        names.stream().map(name -> store.put(name, "new")).toArray(Write[]::new)))
                .status();

        assertThat(status).isIn(promised ? List.of(Status.APPLIED) : List.of(Status.APPLIED, Status.NOT_HERE));
        assertThat(names.stream().map(store::value)).containsOnly(status == Status.APPLIED ? "new" : null);
    }

    @Test
    void ofRacingCommitsThatCheckEachOthersKeyOneWins() {
        if (store.refuses(ATOMIC_COMMIT, INSERT)) {
            return;
        }
        for (int round = 0; round < 5; round++) {
            String prefix = "{t}" + round + "/";
            List<Status> results = Race.run(8, thread -> {
                List<Check> others = IntStream.range(0, 8)
                        .filter(other -> other != thread)
                        .mapToObj(other -> absent(prefix + other))
                        .toList();
                return commit(new Commit(others, List.of(store.put(prefix + thread, "won")), List.of(), List.of()))
                        .status();
            });

            assertThat(results).containsOnlyOnce(Status.APPLIED).containsOnly(Status.APPLIED, Status.CONFLICT);
        }
    }

    @Test
    void noReaderSeesAPartOfACommit() {
        if (store.refuses(ATOMIC_COMMIT)) {
            return;
        }
        assertApplied(writing(store.put(A, "0"), store.put(B, "0")));

        Race.run(3, thread -> {
            for (int i = 1; i <= 100; i++) {
                if (thread == 0) {
                    assertApplied(writing(store.put(A, String.valueOf(i)), store.put(B, String.valueOf(i))));
                } else {
                    int earlier = number(thread == 1 ? A : B);
                    assertThat(number(thread == 1 ? B : A)).isGreaterThanOrEqualTo(earlier);
                }
            }
            return true;
        });
    }

    private AtomicSupport atomic() {
        return (AtomicSupport) store.driver;
    }

    private Committed commit(Commit commit) {
        return atomic().commitAll(List.of(commit), deadline()).get(0);
    }

    private void assertApplied(Commit commit) {
        assertThat(commit(commit)).isEqualTo(Committed.APPLIED);
    }

    private static Commit writing(Write... writes) {
        return new Commit(List.of(), List.of(writes), List.of(), List.of());
    }

    private Check absent(String name) {
        return new Check(store.key(name), null);
    }

    private int number(String name) {
        return Integer.parseInt(requireNonNull(store.value(name)));
    }

    private List<Member> members(String... members) {
        return Stream.of(members)
                .map(member -> new Member(store.key(SET), bytes(member)))
                .toList();
    }

    private List<String> stored() {
        return ((OrderedSetSupport) store.driver)
                .range(store.key(SET), new byte[0], null, false, 10_000, deadline()).stream()
                        .map(member -> text(member))
                        .toList();
    }
}
