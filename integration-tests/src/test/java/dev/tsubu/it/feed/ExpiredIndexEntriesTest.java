package dev.tsubu.it.feed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Mapper;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import dev.tsubu.driver.drip.DripTables;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compaction takes the index entries of rows that expired while no mapper was there. */
class ExpiredIndexEntriesTest extends FeedFixture {
    private static final Clock LATER = Clock.offset(Clock.systemUTC(), Duration.ofHours(2));

    @Test
    void nothingOfAnExpiredRowStays() {
        try (Mapper early = mapper("a#b/", Clock.systemUTC())) {
            LoginTable.open(early).putAll(logins(0, 150));
        }

        drip.compact(Drip.END, DripTables.compactionRule(LATER));

        assertThat(tags()).containsExactly("tsubu.row a#b/login#meta");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a#o:.b#u:1:"})
    void entriesOfLivingRowsStay(String namespace) {
        try (Mapper early = mapper(namespace, Clock.systemUTC())) {
            LoginTable.open(early).putAll(logins(0, 5));
        }
        try (Mapper late = mapper(namespace, LATER)) {
            LoginTable.open(late).putAll(logins(3, 8));
        }

        drip.compact(drip.lastKey() + 1, DripTables.compactionRule(LATER));

        assertThat(tags()).filteredOn(tag -> tag.contains("login#u:1:")).hasSize(5);
        LoginTable logins = LoginTable.open(mapper(namespace, LATER));
        assertIndexed(logins, logins(3, 8));
        logins.insert(new Login("b", 0, Login.of(0).token(), Login.of(0).name(), "other", "other"));
    }

    @Test
    void rowThatAWriterWithASlowerClockRenewsMeanwhileKeepsItsEntries() {
        LoginTable logins = LoginTable.open(mapper);
        logins.put(Login.of(1));
        CompactionRule renewsOnceItHasBeenRead = new CompactionRule() {
            private int asked;

            @Override
            public boolean drops(Candidate candidate) {
                return false;
            }

            @Override
            public boolean hasExpired(Entry entry) {
                // The first question about the row is as an entry of the page, and the second as an owner.
                if (entry.tags().get(0).startsWith("tsubu.row login:") && ++asked == 2) {
                    logins.put(Login.of(1));
                }
                return false;
            }
        };

        drip.compact(drip.lastKey() + 1, renewsOnceItHasBeenRead.or(DripTables.compactionRule(LATER)));

        assertIndexed(logins, List.of(Login.of(1)));
    }

    private static void assertIndexed(LoginTable logins, List<Login> expected) {
        assertThat(logins.findBySite(expected.get(0).site()).stream()).isEqualTo(expected);
        assertThat(logins.findByRoom("").stream()).isEqualTo(expected);
        for (Login login : expected) {
            assertThat(logins.findByToken(login.token())).contains(login);
            assertThatThrownBy(() -> logins.insert(new Login("b", 1, "free", login.name(), "other", "other")))
                    .isInstanceOf(UniqueViolationException.class);
        }
    }

    private List<String> tags() {
        // A mapper's background jobs may have left a lease, which is no part of a row.
        return drip.head(9_999).stream()
                .map(entry -> entry.tags().get(0))
                .filter(tag -> !tag.contains("#swept:") && !tag.contains("#upkeep:"))
                .toList();
    }

    private static List<Login> logins(int from, int to) {
        return IntStream.range(from, to).mapToObj(Login::of).toList();
    }
}
