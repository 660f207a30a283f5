package dev.tsubu.it.feed;

import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Change;
import dev.tsubu.ReadThrough;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.drip.Entry;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The mapper's own writes are entries like any other, and no change. */
class HiddenEntriesTest extends FeedFixture {
    private static final Member ADA = new Member(1, "ada@example.com", "acme");
    private static final Member MOVED = new Member(1, "ada@example.org", "initech");

    @Test
    void placeholdersClaimsAndIndexEntriesAreHidden() {
        MemberTable members = MemberTable.open(fencedMapper());
        members.insert(ADA);
        members.put(MOVED);
        members.delete(1L);

        assertThat(drip.head(9, "tsubu.row member:1")).hasSizeGreaterThan(3);
        assertThat(rowsAfter(0, members)).containsExactly(ADA, MOVED, null);
        assertThat(rows(members.history(1L, 9))).containsExactly(ADA, MOVED, null);
        assertThat(rows(members.changes(0, 1, ZERO))).containsExactly(ADA);
    }

    @Test
    void refusedInsertLeavesNoChange() {
        MemberTable members = MemberTable.open(fencedMapper());
        members.insert(ADA);

        assertThatThrownBy(() -> members.insert(new Member(2, ADA.email(), "acme")))
                .isInstanceOf(UniqueViolationException.class);
        members.delete(2L);

        assertThat(drip.head(9, "tsubu.row member:2")).isNotEmpty();
        assertThat(members.history(2L, 9)).isEmpty();
        assertThat(rowsAfter(0, members)).containsExactly(ADA);
    }

    @Test
    void cacheShowsItsFillsAndNotItsReservations() {
        Note note = new Note("a", "loaded");
        ReadThrough<String, Note> cache = ReadThrough.of(notes, keys -> Map.of("a", note));

        cache.getAll(List.of("a", "absent"));
        cache.invalidateAll(List.of("a", "absent"));

        assertThat(drip.head(9, "tsubu.row note:absent")).isNotEmpty();
        assertThat(rowsAfter(0, notes)).containsExactly(note, null);
    }

    @Test
    void fenceIsHiddenAndDoesNotCountTowardsN() {
        MemberTable members = MemberTable.open(mapper);
        moveAndFence(members);

        assertThat(rowsAfter(0, members)).containsExactly(ADA, MOVED);
        assertThat(rows(members.history(1L, 2))).containsExactly(ADA, MOVED);
    }

    @Test
    void fenceWhosePredecessorIsGoneShowsAsTheRow() {
        MemberTable members = MemberTable.open(mapper);
        long fence = moveAndFence(members);

        compact();

        assertThat(members.history(1L, 9)).containsExactly(new Change<>(fence, 1L, MOVED));
        assertThat(replayed(members)).containsExactly(MOVED);
        assertThat(members.findByOrg("initech").stream()).containsExactly(MOVED);
        assertThat(members.findByEmail(MOVED.email())).contains(MOVED);
    }

    @Test
    void buildingAnIndexChangesNoRow() {
        Member_PlainTable.open(mapper).put(new Member.Plain(1, ADA.email(), ADA.org()));
        MemberTable members = MemberTable.open(mapper("", Clock.systemUTC()));

        members.rebuildIndexes();

        assertThat(drip.head(9, "tsubu.row member:1")).hasSizeGreaterThan(1);
        assertThat(rowsAfter(0, members)).containsExactly(ADA);
    }

    /** Brings back the index entry that a move removed, so that a sweep must fence the row. Returns the fence's key. */
    private long moveAndFence(MemberTable members) {
        members.insert(ADA);
        members.put(MOVED);
        for (Entry entry : drip.head(99)) {
            if (entry.tags().get(0).startsWith("tsubu.set ") && entry.value().length == 0) {
                drip.write(new byte[1], entry.tags().get(0));
            }
        }
        long beforeSweep = drip.lastKey();
        members.sweepIndexes();
        return drip.newer(beforeSweep, "tsubu.row member:1").orElseThrow().key();
    }
}
