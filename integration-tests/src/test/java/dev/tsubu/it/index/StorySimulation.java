package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.IndexNotReadyException;
import dev.tsubu.ManualUpkeep;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.PartialWriteException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.it.TestClock;
import dev.tsubu.spi.Driver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * One seeded run in which processes fight over {@link Story} rows through an {@link UnreliableDriver}. Most of their
 * writes add or remove a single element, so that an entry often leaves and comes back while someone is pruning it. After
 * every write that the store applies, each row must be found by all of its values.
 */
final class StorySimulation implements AutoCloseable {
    private static final int ACTORS = 4;
    private static final int CALLS = 6;
    private static final int KEYS = 2;

    private final Random random;
    private final TestClock clock = TestClock.stopped();
    private final Site site = Stores.MEMORY.open(clock);
    private final Lockstep lockstep;
    private final UnreliableDriver network;
    private final Driver driver;
    // Its clock stands still, so its queries never repair what they should expose.
    private final StoryTable observer = StoryTable.open(
            site.builder(site.driver()).clock(TestClock.stopped()).build());
    private final boolean startsBare;
    private final Map<String, Integer> outcomes = new TreeMap<>();

    StorySimulation(long seed, UnaryOperator<Driver> wrap) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        lockstep = new Lockstep(random);
        network = new UnreliableDriver(site.driver(), seed % 2 == 0, random, lockstep::step, this::check);
        driver = wrap.apply(network);
        startsBare = seed % 5 == 0;
    }

    /** Returns how often each outcome of a call came up, or throws if a promise was broken. */
    Map<String, Integer> run() {
        List<Story> rows = IntStream.range(0, KEYS).mapToObj(Story::of).toList();
        if (startsBare) {
            Story_BareTable.open(site.mapper())
                    .putAll(rows.stream().map(Story::bare).toList());
        } else {
            observer.putAll(rows);
        }
        lockstep.run(IntStream.range(0, ACTORS)
                .<Runnable>mapToObj(actor -> () -> act(actor))
                .toList());
        network.drain();

        observer.deleteAll(IntStream.range(0, KEYS).boxed().toList());
        sweep(site.driver());
        assertThat(site.keys()).allMatch(key -> key.matches("story#(meta|upkeep:.*|swept:.*)"));
        return outcomes;
    }

    @Override
    public void close() {
        site.close();
    }

    private void act(int actor) {
        StoryTable stories = restart();
        for (int call = 0; call < CALLS; call++) {
            String outcome = "done";
            try {
                if (startsBare && actor == 0 && call < 2) {
                    stories.rebuildIndexes();
                    outcome = "built";
                } else {
                    call(stories, random.nextInt(KEYS));
                }
            } catch (UnreliableDriver.Crash crash) {
                outcome = "crash";
                stories = restart();
            } catch (OutcomeUnknownException
                    | PartialWriteException
                    | UniqueViolationException
                    | StoreUnavailableException
                    | IndexNotReadyException e) {
                outcome = e.getClass().getSimpleName();
            }
            outcomes.merge(outcome, 1, Integer::sum);
        }
    }

    private StoryTable restart() {
        return StoryTable.open(site.builder(random.nextInt(4) == 0 ? Tap.fenced(driver) : driver)
                .clock(clock)
                .build());
    }

    private void call(StoryTable stories, int id) {
        switch (random.nextInt(16)) {
            case 0 -> stories.put(randomStory(id));
            case 1 -> stories.putAll(List.of(randomStory(0), randomStory(1)));
            case 2 -> stories.compute(id, old -> old.isPresent() ? Optional.empty() : Optional.of(randomStory(id)));
            case 3, 4, 5 -> sweep(random.nextInt(4) == 0 ? Tap.fenced(driver) : driver);
            case 6 -> {
                clock.advance(Duration.ofSeconds(random.nextInt(90)));
                ManualUpkeep.removeExpired(stories);
                assertThat(stories.findByTags("tea").stream())
                        .allMatch(story -> story.tags().contains("tea"));
            }
            case 7 -> stories.rebuildIndexes();
            case 8, 9, 10, 11 -> twice(() -> stories.update(id, old -> old.withTags(toggled(old.tags(), "tea"))));
            default -> twice(() -> stories.update(id, old -> old.withAliases(toggled(old.aliases(), "a0"))));
        }
    }

    // A sweep that makes the indexes clean waits for other processes, which a stopped clock would do in real time.
    private void sweep(Driver through) {
        StoryTable.open(site.builder(through).clock(TestClock.hurried()).build())
                .sweepIndexes();
    }

    private static void twice(Runnable write) {
        write.run();
        write.run();
    }

    private static List<String> toggled(List<String> elements, String element) {
        List<String> changed = new ArrayList<>(elements);
        if (!changed.removeIf(element::equals)) {
            changed.add(element);
        }
        return changed;
    }

    private Story randomStory(int id) {
        return new Story(
                id,
                oneOf("tenant"),
                oneOf(random.nextBoolean() ? "slug" : "SLUG"),
                random.nextInt(2),
                random.nextInt(4) == 0 ? null : new Story.Place(oneOf("city")),
                Arrays.asList("tea", oneOf("tag"), oneOf("tag")),
                Arrays.asList("b" + id, oneOf("a"), oneOf("a")),
                random.nextInt(3) == 0 ? clock.instant().plusSeconds(random.nextInt(60)) : null);
    }

    private String oneOf(String kind) {
        int choice = random.nextInt(3);
        return choice == 2 ? null : kind + choice;
    }

    private void check() {
        try {
            observer.scan().toList().forEach(story -> story.requireFoundIn(observer));
        } catch (IndexNotReadyException stillBuilding) {
            assertThat(startsBare).isTrue();
        }
    }
}
