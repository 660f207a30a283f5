package dev.tsubu.driver.drip;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.LimitExceededException;
import dev.tsubu.drip.Entry;
import dev.tsubu.spi.AtomicSupport;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.Commit.Check;
import dev.tsubu.spi.Committed;
import dev.tsubu.spi.Committed.Status;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.Write;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What commits leave in the stream. The driver contract has the rest. */
class CommitsTest extends DriverFixture {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    @Test
    void rowsAndMembersAreTheEntriesThatSingleWritesMake() {
        Member member = new Member(bytes("s"), bytes("m"));
        Commit commit = new Commit(
                List.of(), List.of(put("t:1", "v").ifAbsent(), Write.delete(bytes("t:2"))), List.of(member), List.of());

        assertThat(commit(early, commit).status()).isEqualTo(Status.APPLIED);

        assertThat(drip.head(9))
                .extracting(Entry::tags)
                .containsExactly(List.of("tsubu.row t:1", "tsubu.feed t"), List.of("tsubu.set s m"));
    }

    @Test
    void anExpiredRowGetsItsTombstoneAndThenCountsAsAbsent() {
        apply(put("t:1", "old").expiringIn(MINUTE));
        Item read = early.get(bytes("t:1"), deadline());
        List<Write> other = List.of(put("t:2", "v"));

        assertThat(commit(late, of(List.of(new Check(bytes("t:1"), read)), other))
                        .found())
                .singleElement()
                .extracting(Check::item)
                .isNull();
        assertThat(commit(early, of(List.of(new Check(bytes("t:1"), null)), other))
                        .status())
                .isEqualTo(Status.APPLIED);
        assertThat(drip.head(9)).extracting(entry -> entry.value().length > 0).containsExactly(true, false, true);
    }

    @Test
    void aKeptExpiryStillEndsTheRow() {
        apply(put("t:1", "old").expiringIn(MINUTE));
        Write write = put("t:1", "new").ifUnchanged(early.get(bytes("t:1"), deadline()));

        assertThat(commit(early, of(List.of(), List.of(write.keepingExpiry()))).status())
                .isEqualTo(Status.APPLIED);
        assertThat(late.get(bytes("t:1"), deadline())).isNull();
    }

    @Test
    void aReadForOneCommitDoesNotLetAnotherOverwriteTheRow() {
        apply(put("t:1", "old"));
        Commit reads = of(List.of(new Check(bytes("t:1"), null)), List.of(Write.delete(bytes("t:2"))));
        Commit inserts = of(List.of(), List.of(put("t:1", "new").ifAbsent()));

        assertThat(((AtomicSupport) early).commitAll(List.of(reads, inserts), deadline()))
                .extracting(Committed::status)
                .containsExactly(Status.CONFLICT, Status.CONFLICT);
    }

    @Test
    void aCommitOverTheLimitStoresNothing() {
        byte[] large = new byte[16 << 20];
        Commit commit = of(List.of(), List.of(Write.put(bytes("t:1"), large), Write.put(bytes("t:2"), large)));

        assertThat(commit(early, commit).failure()).isInstanceOf(LimitExceededException.class);
        assertThat(drip.lastKey()).isZero();
    }

    private static Commit of(List<Check> checks, List<Write> writes) {
        return new Commit(checks, writes, List.of(), List.of());
    }

    private static Committed commit(Driver driver, Commit commit) {
        return ((AtomicSupport) driver).commitAll(List.of(commit), deadline()).get(0);
    }
}
