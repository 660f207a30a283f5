package dev.tsubu.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.Page;
import dev.tsubu.Query;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IndexesGuideTest {
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    @AutoClose
    private final Mapper mapper = Mapper.open("memory:");

    private final ListingTable listings = ListingTable.open(mapper);

    @BeforeEach
    void list() {
        for (int n = 0; n < 70; n++) {
            Set<String> tags = n % 2 == 0 ? Set.of("green", "loose") : Set.of("black");
            listings.put(new Listing("ito", n, "no-" + n, "Uji", "tea", 100 * n, n % 50, START.plusSeconds(n), tags));
        }
    }

    @Test
    void newestFirst() {
        List<Listing> newest =
                listings.orderedByAt().descending().page(20, null).rows();
        Optional<Listing> favourite = listings.mostLikedOf("ito").descending().first();

        assertThat(newest).map(Listing::number).hasSize(20).startsWith(69, 68);
        assertThat(favourite).map(Listing::number).contains(49);
    }

    @Test
    void priceBetween() {
        Stream<Listing> affordable = listings.findByCityAndCategory("Uji", "tea").range(500, 800).stream();

        assertThat(affordable).map(Listing::cents).containsExactly(500, 600, 700);
    }

    @Test
    void byTag() {
        Query<Instant, Listing> green = listings.findByTags("green").descending();
        long howMany = green.count();

        assertThat(howMany).isEqualTo(35);
    }

    @Test
    void severalValues() {
        Query<Instant, Listing> teas = listings.findByTags("green").or(listings.findByTags("black"));
        List<ListingTable.Key> saved = List.of(new ListingTable.Key("ito", 7), new ListingTable.Key("abe", 7));
        Query<ListingTable.Key, Listing> savedHere = listings.findByShop("ito").among(saved);

        assertThat(teas.descending().stream()).map(Listing::number).hasSize(70).startsWith(69, 68);
        assertThat(savedHere.stream()).map(Listing::number).containsExactly(7);
    }

    @Test
    void leaderboard() {
        PlayerTable players = PlayerTable.open(mapper);
        Player ada = new Player("ada", 7);
        players.putAll(List.of(ada, new Player("bo", 9), new Player("cy", 7), new Player("di", 1)));

        List<Player> best = players.orderedByScore().descending().page(10, null).rows();
        long rank = 1 + players.orderedByScore().range(ada.score() + 1, null).count();

        assertThat(best).map(Player::name).containsExactly("bo", "cy", "ada", "di");
        assertThat(rank).isEqualTo(2);
    }

    @Test
    void uniquePair() {
        Optional<Listing> listing = listings.findByShopAndSlug("ito", "no-7");

        assertThat(listing).map(Listing::number).contains(7);
    }

    @Test
    void uniqueColumn() {
        MemberTable members = MemberTable.open(mapper);
        members.put(new Member(1, "ada@example.com", null, 36));

        Optional<Member> ada = members.findByEmail("Ada@example.com");

        assertThat(ada).isPresent();
    }

    @Test
    void firstPartOfAKey() {
        Stream<Listing> all = listings.findByShop("ito").stream();

        assertThat(all).map(Listing::number).hasSize(70).isSorted();
    }

    @Test
    void pages() {
        Query<Instant, Listing> newest = listings.orderedByAt().descending();
        Page<Listing> first = newest.page(20, null);
        Page<Listing> second = newest.page(20, first.next());
        Page<Listing> fourth = newest.skip(60).page(20, null);
        long pages = (newest.count() + 19) / 20;

        assertThat(second.rows()).map(Listing::number).hasSize(20).startsWith(49);
        assertThat(fourth.rows()).map(Listing::number).hasSize(10).startsWith(9);
        assertThat(pages).isEqualTo(4);
    }
}
