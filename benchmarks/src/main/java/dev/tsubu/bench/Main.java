package dev.tsubu.bench;

import java.nio.file.Path;
import java.util.regex.Pattern;

/** The Java side of {@code scripts/bench}, which checks the options and starts a JVM for each suite. */
public final class Main {
    private Main() {}

    /** Takes {@code list}, {@code publish RESULTS}, or {@code run SUITE EFFORT PATTERN RESULTS}. */
    public static void main(String[] args) {
        try {
            switch (args[0]) {
                case "list" -> Suites.all().keySet().forEach(System.out::println);
                case "publish" -> Report.publish(Path.of(args[1]), Path.of(""));
                case "run" -> run(args[1], Effort.valueOf(args[2]), Pattern.compile(args[3]), Path.of(args[4]));
                default -> throw new IllegalArgumentException("Unknown command " + args[0]);
            }
        } catch (Exception | AssertionError e) {
            e.printStackTrace();
            // A peer's threads may outlive a failure.
            System.exit(1);
        }
    }

    private static void run(String name, Effort effort, Pattern only, Path results) throws Exception {
        Suite suite = Suites.all().get(name);
        if (suite == null) {
            throw new IllegalArgumentException("Unknown suite " + name);
        }
        long start = System.nanoTime();
        System.out.println("== " + name);
        SuiteResult result = Bench.run(suite, effort, only);
        if (result.ratios().isEmpty() && result.figures().isEmpty()) {
            System.out.println("No work of this suite matches '" + only + "'");
            return;
        }
        result.save(name, results);
        System.out.println("(" + Unit.SECONDS.format(Bench.secondsSince(start)) + ")");
    }
}
