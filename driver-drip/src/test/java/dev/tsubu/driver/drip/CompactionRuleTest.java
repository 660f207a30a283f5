package dev.tsubu.driver.drip;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.Write;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CompactionRuleTest extends DriverFixture {
    @Test
    void supersededDeletedAndExpiredRowsGo() {
        apply(put("t:superseded", "1"));
        apply(put("t:deleted", "1"));
        apply(Write.delete(bytes("t:deleted")));
        apply(put("t:expired", "1").expiringIn(HOUR));
        apply(put("t:unexpired", "1").expiringIn(HOUR.plusMillis(1)));
        apply(put("t:superseded", "2"));

        drip.compact(Drip.END, DripTables.compactionRule(LATE));

        assertThat(drip.head(9))
                .extracting(entry -> entry.tags().get(0))
                .containsExactly("tsubu.row t:unexpired", "tsubu.row t:superseded");
        assertThat(early.get(bytes("t:superseded"), deadline()).value()).isEqualTo(bytes("2"));
    }

    @Test
    void readFromBeforeACompactionIsStillGoodForAnUpdateOnlyIfTheRowIsKept() {
        apply(put("t:expired", "1").expiringIn(HOUR));
        apply(put("t:kept", "1"));
        Item expired = early.get(bytes("t:expired"), deadline());
        Item kept = early.get(bytes("t:kept"), deadline());

        drip.compact(Drip.END, DripTables.compactionRule(LATE));

        assertThat(apply(put("t:expired", "2").ifUnchanged(expired))).isFalse();
        assertThat(apply(put("t:kept", "2").ifUnchanged(kept))).isTrue();
    }

    @Test
    void anExpiredRowGetsItsDeleteThoughTheRuleIsInsideALambda() {
        apply(put("t:expired", "1").expiringIn(HOUR));
        apply(put("t:spared", "1").expiringIn(HOUR));
        long seen = drip.lastKey();
        CompactionRule tables = DripTables.compactionRule(LATE);

        drip.compact(seen + 1, old -> tables.drops(old) && old.entry().key() != seen);

        assertThat(drip.poll(seen, 9, Duration.ZERO)).singleElement().satisfies(delete -> {
            assertThat(delete.tags()).containsExactly("tsubu.row t:expired", "tsubu.feed t");
            assertThat(delete.value()).isEmpty();
        });
        assertThat(drip.head(9)).hasSize(2);
    }

    @Test
    void removedMembersGo() {
        OrderedSetSupport sets = (OrderedSetSupport) early;
        List<Member> members = IntStream.range(100, 200)
                .mapToObj(n -> new Member(bytes("s"), bytes("m" + n)))
                .toList();
        sets.addAll(members, deadline());
        sets.addAll(members, deadline());
        sets.removeAll(members.subList(1, 99), deadline());

        assertThat(drip.compact(Drip.END, DripTables.compactionRule()).kept()).isEqualTo(2);
        assertThat(sets.range(bytes("s"), new byte[0], null, false, 9, deadline()))
                .containsExactly(bytes("m100"), bytes("m199"));
    }

    @Test
    void otherPeoplesEntriesStay() {
        for (String[] tags : new String[][] {{}, {"t:a"}, {"tsubu.tuple s 1", "tsubu.space s"}}) {
            drip.write(new byte[] {1, 0, 0, 0, 0, 0, 0, 0, 0}, tags);
            drip.write(new byte[0], tags);
        }
        List<Entry> theirs = drip.head(9);

        drip.compact(Drip.END, DripTables.compactionRule());

        assertThat(drip.head(9)).isEqualTo(theirs);
    }
}
