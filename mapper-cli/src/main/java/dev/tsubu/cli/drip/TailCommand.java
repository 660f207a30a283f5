package dev.tsubu.cli.drip;

import dev.tsubu.cli.command.SchemaOption;
import dev.tsubu.cli.console.Action;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.cli.json.EntryRenderer;
import dev.tsubu.cli.json.JsonWriter;
import dev.tsubu.cli.store.DripPlace;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripCompactedException;
import dev.tsubu.drip.Entry;
import dev.tsubu.spi.StoreUri;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tsubu drip tail}. */
@Command(name = "tail", description = "Prints a Drip's newest entries as JSON Lines.", footer = """

                Examples:
                  tsubu drip tail data -n 50 --schema tsubu.lock
                  tsubu drip tail data --after 0 --tag orders
                  tsubu drip tail --follow drip+http://localhost:7370""")
final class TailCommand implements Action {
    private static final int PAGE = 100;
    private static final int PAGE_BYTES = 1 << 20;
    private static final Duration POLL = Duration.ofSeconds(20);

    @Parameters(paramLabel = "DRIP", description = DripCommands.DRIP)
    String place = "";

    @Option(
            names = {"-n", "--lines"},
            paramLabel = "N",
            description = "How many; 10 by default.")
    @Nullable
    Long count;

    @Option(names = "--after", paramLabel = "KEY", description = "Instead, all after this key; 0 for all that is kept.")
    @Nullable
    Long after;

    @Option(names = "--tag", paramLabel = "TAG", description = "Only the entries with this tag.")
    @Nullable
    String tag;

    @Option(
            names = {"-f", "--follow"},
            description = "Go on with new entries as they come. It needs a served Drip or one on Redis.")
    boolean follow;

    @Mixin
    SchemaOption schema = new SchemaOption();

    @Override
    public Exit run(Console console) throws IOException {
        if ((count != null && (after != null || count < 0)) || (after != null && after < 0)) {
            throw new Failure(Exit.USAGE, "Give either -n or --after, with a number that is 0 or more");
        }
        if (follow && DripPlace.directoryOf(StoreUri.parse(DripPlace.uriOf(place))) != null) {
            throw new Failure(
                    Exit.USAGE,
                    "Nobody could write to the directory while --follow holds it. Serve it, and follow its drip+http URI");
        }
        EntryRenderer renderer = new EntryRenderer(schema.models());
        try (Drip drip = DripPlace.openExisting(place)) {
            print(
                    drip.withPageBytes(PAGE_BYTES),
                    entry -> console.print(JsonWriter.line(renderer.render(entry))),
                    console);
        } catch (DripCompactedException e) {
            throw new Failure(
                    Exit.REFUSED,
                    "Entries up to the key " + e.horizon() + " may have been dropped by compaction. For all that is"
                            + " kept, give --after 0");
        }
        return Exit.OK;
    }

    private void print(Drip drip, Consumer<Entry> printer, Console console) {
        long horizon = drip.horizon();
        long end = drip.lastKey();
        if (after != null && after > 0 && after < horizon) {
            throw new DripCompactedException(after, horizon);
        }
        long last = after == null ? keyBeforeTail(drip, end) : after;
        while (last < end) {
            List<Entry> page = drip.readKept(horizon, last, tag, PAGE);
            page.stream().filter(entry -> entry.key() <= end).forEach(printer);
            last = page.isEmpty()
                    ? end
                    : Math.min(end, page.get(page.size() - 1).key());
        }
        while (follow) {
            console.flush();
            for (Entry entry : drip.pollTag(last, tag, PAGE, POLL)) {
                printer.accept(entry);
                last = entry.key();
            }
        }
    }

    private long keyBeforeTail(Drip drip, long end) {
        long first = end + 1;
        for (long left = count == null ? 10 : count; left > 0; ) {
            List<Entry> page = drip.before(first, tag, (int) Math.min(left, PAGE));
            first = page.isEmpty() ? first : page.get(0).key();
            left = page.isEmpty() ? 0 : left - page.size();
        }
        return first - 1;
    }
}
