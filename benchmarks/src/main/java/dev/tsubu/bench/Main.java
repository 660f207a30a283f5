package dev.tsubu.bench;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** The Java side of {@code scripts/bench}, which checks the options and starts a JVM for each suite. */
public final class Main {
    private Main() {}

    /** Takes {@code list}, {@code publish RESULTS}, or {@code run SUITE EFFORT WORKS PEERS RESULTS}. */
    public static void main(String[] args) {
        try {
            switch (args[0]) {
                case "list" -> Suites.ALL.forEach(suite -> System.out.println(suite.name() + " " + suite.traits()));
                case "publish" -> Report.publish(Path.of(args[1]), Path.of(""));
                case "run" -> run(args[1], Effort.valueOf(args[2]), new Selection(args[3], args[4]), Path.of(args[5]));
                default -> throw new IllegalArgumentException("Unknown command " + args[0]);
            }
        } catch (Exception | Error e) {
            e.printStackTrace();
            // A peer's threads may outlive a failure.
            System.exit(1);
        }
    }

    private static void run(String name, Effort effort, Selection selection, Path results) throws Exception {
        Cores.freeCompiler();
        SuiteResult result = Bench.run(Suites.named(name).code(), effort, selection);
        if (result.ratios().isEmpty() && result.figures().isEmpty()) {
            System.out.println("No work of this suite matches the patterns");
        } else if (selection.equals(Selection.ALL)) {
            // Suites that run side by side may end together.
            try (FileChannel turn = FileChannel.open(Path.of(results + ".lock"), CREATE, WRITE)) {
                turn.lock();
                result.save(name, results);
            }
        }
    }
}
