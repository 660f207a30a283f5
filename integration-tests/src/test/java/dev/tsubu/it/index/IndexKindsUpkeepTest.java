package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.IndexNotReadyException;
import dev.tsubu.ManualUpkeep;
import dev.tsubu.SchemaMismatchException;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Unique;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.it.TestClock;
import dev.tsubu.spi.Commit;
import dev.tsubu.spi.IndexOwners;
import dev.tsubu.spi.Write;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** How the indexes of {@link Story} are stored, built, dropped and kept. */
class IndexKindsUpkeepTest {
    private static final HexFormat HEX = HexFormat.of();

    @Model(realName = "g")
    @Unique(columns = {"id", "a,b"})
    @Index(
            columns = {"a,b", "place.city"},
            orderBy = "place.city",
            finder = "both")
    @Index
    record Golden(
            @Key int id,
            @Column(name = "a,b") String text,
            @Column(name = "p/q") Story.Place place,

            @Column(rename = 2) @Unique(ignoreCase = true) @Index(orderBy = "id", finder = "tagged")
            List<String> tags) {}

    @Test
    void eachKindHasTheseKeysAndBytes() throws IOException {
        try (Site site = Stores.MEMORY.open()) {
            IndexKindsUpkeepTest_GoldenTable.open(site.mapper())
                    .put(new Golden(7, "x,y", new Story.Place("a:b"), List.of("T,", "u")));

            List<String> entries = new ArrayList<>();
            for (String key : site.keys().subSet("g#A", "g#Z")) {
                boolean ordered = key.startsWith("g#O:");
                byte[] entry = ordered ? site.members(key).get(0) : site.read(key);
                entries.add(key + " " + HEX.formatHex(entry, 0, entry.length - Long.BYTES));
                assertThat(
                                ordered
                                        ? IndexOwners.ofMember(site.key(key), entry)
                                        : IndexOwners.ofKey(site.key(key), entry))
                        .isEqualTo(site.key("g:7"));
            }
            assertThat(entries).isEqualTo(Files.readAllLines(Path.of("src/test/resources/golden/index-entries-2.txt")));
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void theyAreRefusedUntilBuiltAndCanBeDroppedByFinder(Site site) {
        Story_BareTable bare = Story_BareTable.open(IndexLifecycleTest.hurried(site));
        bare.putAll(List.of(
                Story.of(1).bare(), Story.of(2).withAliases(List.of("a2", "b1")).bare()));
        StoryTable stories = StoryTable.open(IndexLifecycleTest.hurried(site));

        assertThatThrownBy(() -> stories.orderedByLikes().page(1, null)).isInstanceOf(IndexNotReadyException.class);
        assertThatThrownBy(stories::rebuildIndexes)
                .isInstanceOf(UniqueViolationException.class)
                .hasMessageContaining("'aliases'");
        bare.put(Story.of(2).bare());
        stories.rebuildIndexes();

        Story.of(1).requireFoundIn(stories);
        Story.of(2).requireFoundIn(stories);
        assertThatThrownBy(() -> Story_BareTable.open(site.mapper()).delete(1))
                .isInstanceOf(SchemaMismatchException.class);

        List.of("findByTenantAndSlug", "ranked", "findByPlaceCity", "orderedByLikes", "findByTags", "aliases")
                .forEach(stories::dropIndex);
        assertThat(site.keys()).containsOnly("story#meta", "story:1", "story:2");
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void remindersRemoveAllEntriesOfAnExpiredRow(Site site) {
        TestClock clock = TestClock.stopped();
        StoryTable stories =
                StoryTable.open(site.builder(site.driver()).clock(clock).build());
        stories.put(StoryTable.builder(Story.of(1))
                .until(clock.instant().plusSeconds(3600))
                .build());
        stories.update(1, story -> story.withTags(List.of("tea", "new")).withAliases(List.of("a1", "c")));
        for (String set : List.of("story#due:O:5:3", "story#due:U:6", "story#due:O::3")) {
            assertThat(IndexOwners.ofMember(site.key(set), site.members(set).get(0)))
                    .isEqualTo(site.key("story:1"));
        }

        site.erase("story:1");
        clock.advance(Duration.ofHours(2));
        ManualUpkeep.removeExpired(stories);

        assertThat(site.keys()).allMatch(key -> key.matches("story#(meta|upkeep:.*)"));
    }

    @Test
    void theSlowPassRestoresLostEntriesAndRemovesDeadOnes() {
        try (Site site = Stores.MEMORY.open()) {
            StoryTable stories = StoryTable.open(site.mapper());
            stories.put(Story.of(1));
            Set<String> ofFirstRow = site.keys();
            stories.put(Story.of(2));
            site.erase("story:2");
            site.erase("story#U:6:b1");

            ManualUpkeep.passSlowly(stories, time -> {});

            Story.of(1).requireFoundIn(stories);
            assertThat(site.keys())
                    .filteredOn(key -> !key.matches("story#(swept|due):.*"))
                    .hasSameElementsAs(ofFirstRow);
            assertThat(site.members("story#O::3:")).hasSize(1);
        }
    }

    @Test
    void anAtomicCommitWritesOnlyTheElementsThatChange() {
        try (Site site = Stores.MEMORY.open()) {
            List<Object> sent = new ArrayList<>();
            StoryTable stories =
                    StoryTable.open(site.builder(Tap.onAtomic(site.driver(), (method, subject, proceed) -> {
                                if (method.equals("commitAll")) {
                                    sent.addAll((List<?>) subject);
                                }
                                return proceed.get();
                            }))
                            .build());
            stories.put(Story.of(1));
            sent.clear();

            Story changed =
                    stories.put(Story.of(1).withTags(List.of("new", "tea")).withAliases(List.of("a1", "b1", "c")));

            assertThat(sent).singleElement().isInstanceOfSatisfying(Commit.class, commit -> {
                assertThat(commit.added()).hasSize(1);
                assertThat(commit.removed()).hasSize(1);
                assertThat(commit.writes())
                        .map(Write::key)
                        .containsExactly(site.key("story:1"), site.key("story#U:6:c"));
            });
            changed.requireFoundIn(stories);
        }
    }

    @Test
    void aFencedWritersLateCleanUpSparesAnElementThatWasPutBack() {
        try (Site site = Stores.MEMORY.open()) {
            StoryTable stories = StoryTable.open(site.mapper());
            stories.put(Story.of(1));
            StoryTable stalling = StoryTable.open(site.builder(Tap.on(site.driver(), (method, subject, proceed) -> {
                        if (method.equals("removeAll")) {
                            stories.put(Story.of(1));
                        }
                        return proceed.get();
                    }))
                    .build());

            stalling.put(Story.of(1).withTags(List.of("tea")));

            Story.of(1).requireFoundIn(stories);
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void aStalledSweepSparesAnElementThatWasPutBack(Site site) {
        StoryTable stories = StoryTable.open(site.mapper());
        stories.put(Story.of(1));
        AtomicInteger stage = new AtomicInteger();
        // The sweep reads the member, finds that the row has given it up, fences the row, and stalls.
        Tap tap = (method, subject, proceed) -> {
            if (subject instanceof byte[] set
                    && Arrays.equals(set, site.key("story#O:5:3:tea"))
                    && stage.compareAndSet(0, 1)) {
                Object members = proceed.get();
                stories.put(Story.of(1).withTags(List.of("tag1")));
                return members;
            }
            if (method.equals("removeAll") && stage.compareAndSet(1, 2)) {
                stories.put(Story.of(1).withTags(List.of("tag1")));
                stories.put(Story.of(1));
            }
            return proceed.get();
        };

        StoryTable.open(site.builder(Tap.on(site.driver(), tap))
                        .clock(TestClock.hurried())
                        .build())
                .sweepIndexes();

        assertThat(stage).hasValue(2);
        Story.of(1).requireFoundIn(stories);
    }
}
