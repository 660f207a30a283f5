package dev.tsubu.it.feed;

import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Change;
import dev.tsubu.ChangesCompactedException;
import dev.tsubu.driver.drip.DripTables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CompactedFeedTest extends FeedFixture {
    @Test
    void readerBehindTheHorizonFailsRatherThanMissADelete() {
        notes.put(new Note("gone", "text"));
        long seen = notes.replay(change -> {});
        notes.delete("gone");
        Note kept = notes.put(new Note("kept", "text"));

        compact();

        assertThatThrownBy(() -> notes.changes(seen, 9, ZERO)).isInstanceOf(ChangesCompactedException.class);
        assertThat(replayed(notes)).containsExactly(kept);
        assertThat(notes.history("gone", 9)).isEmpty();
    }

    @Test
    void readerThatIsUpToDateCarriesOn() {
        notes.put(new Note("a", "first"));
        notes.put(new Note("a", "second"));
        long seen = notes.replay(change -> {});

        compact();
        Note third = notes.put(new Note("a", "third"));

        assertThat(rowsAfter(seen, notes)).containsExactly(third);
    }

    @Test
    void replayOfAQuietTableEndsAtAPositionThatWorks() {
        notes.put(new Note("a", "old"));
        SessionTable busy = SessionTable.open(mapper);
        busy.put(new Session("s", 1));
        busy.put(new Session("s", 2));
        compact();

        long position = notes.replay(change -> {});
        Note next = notes.put(new Note("a", "new"));

        assertThat(rowsAfter(position, notes)).containsExactly(next);
    }

    @Test
    void replayPagesThroughWhatIsKeptAndFailsIfTheHorizonMoves() {
        List<Note> many = IntStream.range(0, 1_100)
                .mapToObj(i -> new Note("n" + i, "text"))
                .toList();
        notes.putAll(many);
        supersedeAndCompact();

        assertThat(replayed(notes)).hasSize(1_101).startsWith(many.get(0));
        assertThatThrownBy(() -> notes.replay(change -> {
                    if (change.key().equals("n0")) {
                        supersedeAndCompact();
                    }
                }))
                .isInstanceOf(ChangesCompactedException.class);
    }

    @Test
    void mirrorThatReplaysWhenItMustAlwaysEqualsTheTable() {
        MemberTable members = MemberTable.open(mapper);
        Random random = new Random(3);
        Map<Long, Member> mirror = new HashMap<>();
        Consumer<Change<Long, Member>> apply = change -> mirror.compute(change.key(), (key, old) -> change.row());
        long position = 0;
        int replays = 0;
        for (int round = 0; round < 12; round++) {
            for (int step = 0; step < 4; step++) {
                long id = random.nextInt(4);
                if (random.nextInt(3) == 0) {
                    members.delete(id);
                } else {
                    members.put(new Member(id, id + "/" + round, "org" + random.nextInt(2)));
                }
            }
            // Some of these stop short of the reader, and some pass it.
            drip.compact(drip.head(1 + random.nextInt(16)).get(0).key(), DripTables.compactionRule());
            try {
                for (Change<Long, Member> change : members.changes(position, 999, ZERO)) {
                    apply.accept(change);
                    position = change.position();
                }
            } catch (ChangesCompactedException e) {
                mirror.clear();
                position = members.replay(apply);
                replays++;
            }
            assertThat(mirror).isEqualTo(members.getAll(List.of(0L, 1L, 2L, 3L)));
        }
        assertThat(replays).isBetween(1, 11);
    }

    private void supersedeAndCompact() {
        notes.put(new Note("busy", "first"));
        notes.put(new Note("busy", "second"));
        compact();
    }
}
