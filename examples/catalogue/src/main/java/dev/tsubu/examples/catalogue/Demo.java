package dev.tsubu.examples.catalogue;

import dev.tsubu.Change;
import dev.tsubu.Mapper;
import dev.tsubu.MapperException;
import dev.tsubu.UnsupportedByStoreException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** Catalogues a directory tree into a store, checks every row, and reports what changed since the last run. */
public final class Demo {
    private static final String USAGE = """
            Usage: scripts/demo [DIR] [URI]

            Stores a row for each file under DIR, reads every row back, and prints sizes and speeds.
            On Drip, a later run also reports what was added, changed and removed.

              DIR  the tree to catalogue; by default the JDK's own
              URI  the store, such as memory:, redis://localhost:6379 or memcached://localhost:11211;
                   by default a Drip in the folder .demo
            """;

    private final PrintStream out;
    private final PrintStream err;

    Demo(PrintStream out, PrintStream err) {
        this.out = out;
        this.err = err;
    }

    /** Runs the demo. The system property {@code demo.store} is the default URI. */
    public static void main(String[] args) {
        System.exit(new Demo(System.out, System.err).run(args));
    }

    /** Returns the exit status. */
    int run(String... args) {
        List<String> arguments = List.of(args);
        if (arguments.contains("--help") || arguments.contains("-h")) {
            out.print(USAGE);
            return 0;
        }
        if (args.length > 2) {
            err.print(USAGE);
            return 2;
        }
        String directory = args.length > 0 && !args[0].isEmpty() ? args[0] : System.getProperty("java.home");
        String uri = args.length > 1 ? args[1] : System.getProperty("demo.store", "drip:.demo");
        try {
            Path root = root(directory);
            try (Mapper mapper = Mapper.open(uri)) {
                catalogue(root, mapper);
            }
            return 0;
        } catch (IOException e) {
            err.println("demo: Cannot read " + directory + ": " + e);
        } catch (InvalidPathException e) {
            err.println("demo: " + e.getMessage() + ". For a name beyond ASCII, use a UTF-8 locale: LC_ALL=C.UTF-8");
        } catch (DemoException | MapperException | IllegalArgumentException e) {
            err.println("demo: " + e.getMessage());
        }
        return 1;
    }

    private static Path root(String directory) throws IOException {
        Path root = Path.of(directory);
        if (!Files.isDirectory(root)) {
            throw new DemoException(directory + (Files.exists(root) ? " is not a directory" : " does not exist")
                    + ". Usage: scripts/demo [DIR] [URI]");
        }
        return root.toRealPath();
    }

    private void catalogue(Path root, Mapper mapper) throws IOException {
        out.println("Cataloguing " + root);
        FileRowTable files = FileRowTable.open(mapper);
        Names names = new Names(root);
        Figures figures = new Figures(err);
        Catalogue catalogue = new Catalogue(files, figures);
        TreeWalk walk = new TreeWalk(root, names, catalogue::add);
        Files.walkFileTree(root, walk);
        catalogue.flush();
        figures.print(out);
        out.println("Survived:  " + walk.troubles());
        try {
            catalogue.removeTheRest(names.tree());
            reportChanges(files, VisitTable.open(mapper), names.tree());
        } catch (UnsupportedByStoreException e) {
            out.println("Changes:   not reported, because only Drip has a change feed");
        }
    }

    private void reportChanges(FileRowTable files, VisitTable visits, String tree) {
        List<Change<String, Visit>> last = visits.history(tree, 1);
        if (last.isEmpty()) {
            out.println("Changes:   this is the first run; change some files and run again");
        } else {
            new ChangeReport(files, last.get(0)).print(out);
        }
        visits.put(new Visit(tree, Instant.now()));
    }
}
