package dev.tsubu.cli.transfer;

import static java.util.Objects.requireNonNull;

import dev.tsubu.Counters;
import dev.tsubu.MapperException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Counts;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.cli.store.RawRow;
import dev.tsubu.cli.store.RawStore;
import dev.tsubu.cli.store.RawTable;
import dev.tsubu.cli.store.TargetStore;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The copy of some counters: first their counts are found and checked, and then they are written. Each store keeps a
 * count in its own way, so it reads and writes them through {@link Counters}.
 */
public final class CounterCopy implements AutoCloseable {
    private static final int BATCH = 250;
    /** A count takes a call of its own, so several are under way at once to share round trips and syncs. */
    private static final int WRITERS = 16;

    private final RawStore from;
    private final CountSource source;
    private final Set<String> names;
    private final Replacing replacing;
    private final Console console;
    private final Spool keys;
    private final Map<String, Long> copied = new HashMap<>();

    /** Which of the target's counts may be replaced. */
    public enum Replacing {
        NONE,
        /** For a copy with tables. The target keeps rows of its own, whose ids a lower count would give out again. */
        UNLESS_LOWERED,
        ALL
    }

    /**
     * One count in both stores.
     *
     * @param end when its window ends, as in a {@link RawRow}
     */
    private record Count(String name, String key, long end, long inSource, long inTarget) {
        boolean hasWindow() {
            return end != RawRow.NEVER && end != RawRow.UNKNOWN;
        }
    }

    /** Prepares to copy the counters of these names. With no name, it refuses a source that has any. */
    public CounterCopy(RawStore from, CountSource source, List<String> names, Replacing replacing, Console console)
            throws IOException {
        this.from = from;
        this.source = source;
        this.names = new TreeSet<>(names);
        this.replacing = replacing;
        this.console = console;
        this.keys = new Spool();
    }

    /** Finds the counts, and refuses them if the target cannot take them all. It writes nothing. */
    public void stage(RawStore to) throws IOException {
        if (!names.isEmpty() && !source.canList()) {
            throw new Failure(
                    Exit.USAGE,
                    from.counts().storeName() + " cannot list counts. Give --keys a file with memcached's dump; or"
                            + " name no MODEL, and list each count as the counters' name, a tab and the key");
        }
        try {
            source.forEach(names, count -> keys.add(0, count));
            if (names.isEmpty() && source.otherNames() != null) {
                throw Failure.refusal("The source has counters, which belong to no table: " + source.otherNames()
                        + ". Add --counters NAME for each that is to come along, or --without-counters");
            }
            forEachBatch(to, batch -> batch.forEach(count -> check(count, to)));
        } catch (MapperException e) {
            throw Failure.beforeWriting(e);
        }
    }

    /**
     * Writes the counts as they are now. Call it after the rows are read, so that no id sequence is behind its rows.
     *
     * @return what became of each name
     */
    public List<Exit> write(TargetStore target) throws IOException {
        if (keys.count() > 0) {
            writeTo(target.forWriting());
        }
        Exit read = names.isEmpty() ? Exit.OK : source.conclude();
        List<Exit> outcomes = new ArrayList<>();
        for (String name : names) {
            Long count = copied.get(name);
            console.note(
                    count == null
                            ? "Found no count of the counters '" + name + "'. Are the name and the namespace right?"
                            : "Copied the counters '" + name + "': " + Counts.count(count, "count", "counts") + ".");
            outcomes.add(count == null ? Exit.NOT_FOUND : read);
        }
        source.noteOthers();
        return outcomes;
    }

    @Override
    public void close() throws IOException {
        keys.close();
    }

    private void check(Count count, RawStore to) {
        if (count.hasWindow() && !hasWindows(to)) {
            throw Failure.refusal(
                    to.counts().storeName() + " cannot end the counts of '" + count.name() + "', which have a window");
        }
        if (count.end() == RawRow.UNKNOWN && hasWindows(from)) {
            throw Failure.refusal("This " + from.counts().storeName() + " does not tell when a count's window ends."
                    + " Give --keys the output of memcached's 'lru_crawler metadump all'");
        }
        String objection = objectionTo(count);
        if (objection != null) {
            throw Failure.refusal(objection);
        }
    }

    /** Returns why the target's count must stay, or null if it need not. */
    private @Nullable String objectionTo(Count count) {
        if (count.inTarget() == 0 || count.inTarget() == count.inSource() || replacing == Replacing.ALL) {
            return null;
        }
        String has = "The target's counters '" + count.name() + "' have ";
        if (replacing == Replacing.NONE) {
            return has + "another count for '" + count.key() + "' already. To replace their counts, add --overwrite";
        }
        return count.hasWindow() || count.inTarget() < count.inSource()
                ? null
                : has + "a higher count for '" + count.key() + "', and its rows may have taken their ids from that. To"
                        + " lower it, copy the counters with no MODEL; to keep it, use --without-counters";
    }

    private static boolean hasWindows(RawStore store) {
        try {
            Counters unused = store.mapper().counters("any", Duration.ofSeconds(1));
            return true;
        } catch (UnsupportedByStoreException e) {
            return false;
        }
    }

    private void writeTo(RawStore to) {
        ExecutorService writers = Executors.newFixedThreadPool(WRITERS);
        try {
            forEachBatch(to, batch -> {
                batch.forEach(this::checkAgain);
                CompletableFuture.allOf(batch.stream()
                                .map(count -> CompletableFuture.runAsync(() -> write(count, to), writers))
                                .toArray(CompletableFuture<?>[]::new))
                        .join();
                batch.forEach(count -> copied.merge(count.name(), 1L, Long::sum));
            });
        } catch (CompletionException | MapperException e) {
            Failure failure = Failure.of(e instanceof CompletionException ? requireNonNull(e.getCause()) : e);
            if (failure == null) {
                throw e;
            }
            throw new Failure(
                            failure.exit() == Exit.REFUSED ? Exit.INCOMPLETE : failure.exit(),
                            String.valueOf(failure.getMessage()))
                    .and("The copy stopped among the counters. To finish, run it again with no MODEL.");
        } finally {
            writers.shutdown();
        }
    }

    /** An application may have counted in the target while the rows were copied. */
    private void checkAgain(Count count) {
        String objection = objectionTo(count);
        if (objection != null) {
            throw new Failure(Exit.INCOMPLETE, objection).and("The copy stopped among the counters.");
        }
    }

    private void write(Count count, RawStore to) {
        if (count.inTarget() == count.inSource()) {
            return;
        }
        Counters counters = to.mapper().counters(count.name());
        if (!count.hasWindow() && Long.signum(count.inTarget()) == Long.signum(count.inSource())) {
            // In one step, so that a sequence does not start again meanwhile.
            counters.add(count.key(), count.inSource() - count.inTarget());
            return;
        }
        if (count.inTarget() != 0) {
            counters.reset(count.key());
        }
        long left = count.end() - console.clock().millis();
        if (!count.hasWindow()) {
            counters.add(count.key(), count.inSource());
        } else if (left > 0) {
            to.mapper().counters(count.name(), Duration.ofMillis(left)).add(count.key(), count.inSource());
        }
    }

    private void forEachBatch(RawStore to, Consumer<List<Count>> action) {
        RawTable layout = from.counts();
        keys.forEachBatch(BATCH, batch -> {
            Map<String, Map<String, Long>> endsByName = new LinkedHashMap<>();
            for (Spool.Spooled found : batch) {
                List<String> parts = requireNonNull(layout.partsOf(found.row().key()));
                endsByName
                        .computeIfAbsent(parts.get(0), name -> new LinkedHashMap<>())
                        .put(parts.get(1), found.row().expiresAt());
            }
            endsByName.forEach((name, ends) -> action.accept(read(name, ends, to)));
        });
    }

    private List<Count> read(String name, Map<String, Long> ends, RawStore to) {
        Map<String, Long> inSource = from.mapper().counters(name).getAll(ends.keySet());
        Map<String, Long> inTarget = to.mapper().counters(name).getAll(ends.keySet());
        List<Count> counts = new ArrayList<>();
        ends.forEach((key, end) ->
                counts.add(new Count(name, key, end, inSource.getOrDefault(key, 0L), inTarget.getOrDefault(key, 0L))));
        return counts;
    }
}
