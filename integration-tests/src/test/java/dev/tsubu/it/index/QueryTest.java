package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.LimitExceededException;
import dev.tsubu.Mapper;
import dev.tsubu.Page;
import dev.tsubu.Query;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Unique;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.TestClock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class QueryTest {

    @Model(realName = "n")
    record Reading(
            @Key long id,
            @Index(orderBy = "amount") String meter,
            @Unique Long amount,
            @Index long station) {}

    @Model(realName = "p")
    record Post(
            @Key String blog,
            @Key int number,
            @Index(orderBy = "title") String topic,
            @Index String author,
            String title) {}

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void rangesAndPagesFollowTheSortColumnInBothDirections(Site site) {
        UserTable users = UserTable.open(site.mapper());
        users.putAll(User.many(1200));
        users.put(new User(-1, null, "acme2", 30, 0));
        Query<Integer, User> all = users.findByOrg("acme");

        assertThat(all.stream().map(User::age)).hasSize(1200).isSorted();
        List<User> thirties = all.range(30, 40).stream().toList();
        assertThat(thirties)
                .containsExactlyInAnyOrderElementsOf(User.many(1200).stream()
                        .filter(user -> user.age() / 10 == 3)
                        .toList());
        assertThat(pages(all.range(30, 40), 13)).isEqualTo(thirties);
        List<User> downwards = new ArrayList<>(pages(all.descending().range(30, 40), 7));
        Collections.reverse(downwards);
        assertThat(downwards).isEqualTo(thirties);
        assertThat(all.range(89, null).stream()).hasSize(13);
        assertThat(all.range(null, 1).stream()).hasSize(14);
        assertThat(all.range(40, 30).stream()).isEmpty();
        assertThat(all.page(Integer.MAX_VALUE, null).rows()).hasSize(1200);
        assertThat(users.findByOrg("nobody").page(5, null)).isEqualTo(new Page<>(List.of(), null));
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void cursorSurvivesChangesToTheRows(Site site) {
        UserTable users = UserTable.open(site.mapper());
        users.putAll(User.many(8));
        Page<User> first = users.findByOrg("acme").page(3, null);

        users.delete(2L);
        users.delete(3L);
        users.update(1L, User::visited);
        users.put(new User(20, null, "acme", 0, 0));
        users.put(new User(21, null, "acme", 80, 0));

        Page<User> rest = UserTable.open(site.mapper()).findByOrg("acme").page(5, first.next());
        assertThat(rest.rows()).map(User::id).containsExactly(4L, 5L, 6L, 7L, 21L);
        assertThat(rest.next()).isNull();
    }

    @Test
    void damagedOrForeignCursorIsRefused() {
        try (Mapper mapper = Mapper.open("memory:")) {
            UserTable users = UserTable.open(mapper);
            users.putAll(User.many(3));
            String cursor = users.findByOrg("acme").page(1, null).next();

            for (String bad : List.of("", "?", cursor.substring(1), cursor + "A", "A".repeat(100_000))) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> users.findByOrg("acme").page(1, bad))
                        .withMessageContaining("cursor");
            }
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> users.findByOrg("other").page(1, cursor));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> users.findByOrg("acme").page(0, null));
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void integersBeyondADoubleStayApartAndNullComesFirst(Site site) {
        var readings = QueryTest_ReadingTable.open(site.mapper());
        long big = 9007199254740992L;
        Reading low = readings.put(new Reading(1, "m", big, big));
        Reading high = readings.put(new Reading(2, "m", big + 1, big + 1));
        Reading none = readings.put(new Reading(3, "m", null, 0));

        assertThat(readings.findByMeter("m").stream()).containsExactly(none, low, high);
        assertThat(readings.findByMeter("m").range(big, big + 1).stream()).containsExactly(low);
        assertThat(readings.findByMeter("m").range(big + 1, null).stream()).containsExactly(high);
        assertThat(readings.findByAmount(big + 1)).contains(high);
        assertThat(readings.findByStation(big).stream()).containsExactly(low);
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void indexWithoutASortColumnFollowsTheKeyPartByPart(Site site) {
        var posts = QueryTest_PostTable.open(site.mapper());
        List<Post> sorted = List.of(post("a", -1), post("a", 9), post("a", 10), post("a b", 1), post("b", 0));
        posts.putAll(sorted);

        assertThat(posts.findByAuthor("ada").stream()).containsExactlyElementsOf(sorted);
        assertThat(posts
                        .findByAuthor("ada")
                        .range(new QueryTest_PostTable.Key("a", 10), new QueryTest_PostTable.Key("b", 0))
                        .stream())
                .containsExactlyElementsOf(sorted.subList(2, 4));
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void sortValueOverTheLimitIsRefused(Site site) {
        var posts = QueryTest_PostTable.open(site.mapper());
        Post longest = posts.put(new Post("b".repeat(4000), 1, "t", null, "x".repeat(4990)));

        assertThatThrownBy(() -> posts.put(new Post("b", 2, "t", null, "x".repeat(5000))))
                .isInstanceOf(LimitExceededException.class)
                .hasMessageContainingAll("topic", "5000");

        assertThat(posts.findByTopic("t").stream()).containsExactly(longest);
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void queryRemovesDeadEntriesOnlyOnceTheyAreATimeoutOld(Site site) {
        TestClock clock = TestClock.stopped();
        UserTable users =
                UserTable.open(site.builder(site.driver()).clock(clock).build());
        List<User> rows = users.putAll(User.many(40));
        for (int id = 0; id < 30; id++) {
            site.erase("u:" + id);
        }
        List<User> alive = rows.subList(30, 40);

        assertThat(pages(users.findByOrg("acme"), 4)).isEqualTo(alive);
        assertThat(users.findByOrg("acme").stream()).isEqualTo(alive);
        assertThat(site.members("u#o:2:3:acme")).hasSize(40);

        clock.advance(Site.TIMEOUT);
        assertThat(users.findByOrg("acme").stream()).isEqualTo(alive);
        assertThat(site.members("u#o:2:3:acme")).hasSize(10);
    }

    private static Post post(String blog, int number) {
        return new Post(blog, number, null, "ada", null);
    }

    private static List<User> pages(Query<Integer, User> query, int size) {
        List<User> rows = new ArrayList<>();
        String cursor = null;
        do {
            Page<User> page = query.page(size, cursor);
            rows.addAll(page.rows());
            cursor = page.next();
            assertThat(page.rows()).hasSizeBetween(cursor == null ? 0 : size, size);
        } while (cursor != null);
        return rows;
    }
}
