package dev.tsubu.bench;

import java.nio.file.Path;

/** The Java side of {@code scripts/bench}, which checks the options and starts a JVM for each suite. */
public final class Main {
    private Main() {}

    /** Takes {@code list}, {@code publish RESULTS}, or {@code run SUITE EFFORT WORKS PEERS RESULTS}. */
    public static void main(String[] args) {
        try {
            switch (args[0]) {
                case "list" -> Suites.ALL.forEach(suite -> System.out.println(suite.name() + " " + suite.needs()));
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
            result.save(name, results);
        }
    }
}
