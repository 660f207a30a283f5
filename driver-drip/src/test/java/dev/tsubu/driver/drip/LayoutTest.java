package dev.tsubu.driver.drip;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.CorruptRowException;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.Write;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Guards the layout that docs/drip-tables.md describes. Stored tables depend on it, so these bytes never change. */
class LayoutTest extends DriverFixture {
    @Test
    void rowsAndMembersHaveTheDocumentedLayout() {
        List<Member> member = List.of(new Member(bytes("u#org:acme"), new byte[] {0, ' ', (byte) 0xff}));
        apply(put("app/u:粒:1", "A"));
        apply(put("app/u:2", "B").expiringIn(Duration.ofMillis(0x0203)));
        apply(Write.delete(bytes("app/u:2")));
        apply(put("app/u#meta", "C"));
        ((OrderedSetSupport) early).addAll(member, deadline());
        ((OrderedSetSupport) early).removeAll(member, deadline());

        assertThat(drip.head(9))
                .extracting(entry -> entry.tags() + " " + HexFormat.of().formatHex(entry.value()))
                .containsExactly(
                        "[tsubu.row app/u:粒:1, tsubu.feed app/u] 0041",
                        "[tsubu.row app/u:2, tsubu.feed app/u] 01000001000000020342",
                        "[tsubu.row app/u:2, tsubu.feed app/u] ",
                        "[tsubu.row app/u#meta] 0043",
                        "[tsubu.set u#org:acme \0 ÿ] 00",
                        "[tsubu.set u#org:acme \0 ÿ] ");
    }

    @Test
    void unknownLayoutIsReportedAndNeverAbsent() {
        for (byte[] value : List.of(new byte[] {2, 'A'}, new byte[] {1, 0, 0})) {
            long key = drip.write(value, "tsubu.row u:1");

            assertThatThrownBy(() -> early.get(bytes("u:1"), deadline()))
                    .isInstanceOf(CorruptRowException.class)
                    .hasMessageContaining("entry " + key);
        }
    }
}
