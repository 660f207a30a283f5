package dev.tsubu.it.feed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.ChangesCompactedException;
import dev.tsubu.drip.CompactionResult;
import dev.tsubu.drip.Drip;
import dev.tsubu.driver.drip.DripTables;
import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExpiryInFeedTest extends FeedFixture {
    private static final Clock LATER = Clock.offset(Clock.systemUTC(), Duration.ofHours(2));
    private static final Session SESSION = new Session("s", 1);

    private SessionTable now;
    private SessionTable later;

    @BeforeEach
    void startASession() {
        now = SessionTable.open(mapper);
        later = SessionTable.open(mapper("", LATER));
        now.put(SESSION);
    }

    @Test
    void expiryIsOneDeleteFromTheFirstCallThatMeetsIt() {
        assertThat(rowsAfter(0, later)).containsExactly(SESSION);

        assertThat(later.get("s")).isEmpty();
        assertThat(later.scan()).isEmpty();

        assertThat(rowsAfter(0, now)).containsExactly(SESSION, null);
        assertThat(now.get("s")).isEmpty();
    }

    @Test
    void insertOverAnExpiredRowFollowsItsDelete() {
        Session again = later.insert(new Session("s", 2));

        assertThat(rows(later.history("s", 9))).containsExactly(SESSION, null, again);
    }

    @Test
    void rowThatIsCompactedBeforeAnyCallMeetsItStillGetsItsDelete() {
        long seen = now.replay(change -> {});

        CompactionResult result =
                drip.compact(seen + 1, DripTables.compactionRule(LATER).or(candidate -> false));

        assertThat(result.dropped()).isOne();
        assertThat(rowsAfter(seen, now)).containsExactly((Session) null);
    }

    @Test
    void compactionThatKeepsNoHistorySendsTheReaderOfAnExpiredRowBackToTheStart() {
        Session fresh = later.put(new Session("fresh", 1));
        long seen = now.replay(change -> {});

        drip.compact(Drip.END, DripTables.compactionRule(LATER));

        assertThatThrownBy(() -> rowsAfter(seen, now)).isInstanceOf(ChangesCompactedException.class);
        long position = now.replay(change -> {});
        later.put(fresh);
        assertThat(rowsAfter(position, now)).containsExactly(fresh);
    }

    @Test
    void compactionDropsExpiredRowsOnly() {
        Session fresh = later.put(new Session("fresh", 1));

        drip.compact(Drip.END, DripTables.compactionRule(LATER));

        assertThat(replayed(later)).containsExactly(fresh);
    }
}
