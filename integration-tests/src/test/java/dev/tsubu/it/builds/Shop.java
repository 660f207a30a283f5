package dev.tsubu.it.builds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.it.Folder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A copy of the user's project in {@code src/test/resources/builds}, and the JDK that builds and runs it. */
record Shop(Path folder, Path jdk) {
    /** What its main class prints: the bytes of an order. */
    static final String ORDER = "81018302c00391c004810507";

    static final String ORDER_AFTER_CHANGE = "81018302c00391c004810607";

    static Path currentJdk() {
        return Path.of(System.getProperty("java.home"));
    }

    static Path jdk25() {
        assertThat(System.getenv("JAVA25_HOME"))
                .as("JAVA25_HOME, which scripts/test --full sets")
                .isNotNull();
        return Path.of(System.getenv("JAVA25_HOME"));
    }

    static Shop copyTo(Path folder, Path jdk) throws IOException {
        Path original = Path.of("src/test/resources/builds");
        for (Path file : filesIn(original)) {
            Files.createDirectories(folder.resolve(file).getParent());
            Files.copy(original.resolve(file), folder.resolve(file));
        }
        return new Shop(folder, jdk);
    }

    /** Returns the files under a folder, relative to it. */
    static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .map(folder::relativize)
                    .sorted()
                    .toList();
        }
    }

    void removeModuleInfo() throws IOException {
        Files.delete(folder.resolve("src/main/java/module-info.java"));
    }

    /** Changes an id in a type that the model embeds through another, and leaves the model's own file alone. */
    void changeAddress() throws IOException {
        Path file = folder.resolve("src/main/java/shop/Address.java");
        Files.writeString(file, Files.readString(file).replace("rename = 5", "rename = 6"));
    }

    String javac(String sourceRoot, List<String> options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                jdk.resolve("bin/javac").toString(),
                "-J-XX:TieredStopAtLevel=1",
                "-J-XX:+UseSerialGC",
                "-Xlint:all",
                "-Werror"));
        command.addAll(options);
        filesIn(folder.resolve(sourceRoot)).forEach(file -> command.add(sourceRoot + "/" + file));
        return run(command.toArray(String[]::new));
    }

    /** Runs the main class, on the module path if the project is a module. */
    String runMain(String classes, Artifacts artifacts) {
        String java = jdk.resolve("bin/java").toString();
        String path = classes + File.pathSeparator + artifacts.runtimePath();
        return Files.exists(folder.resolve(classes).resolve("module-info.class"))
                ? run(java, "-p", path, "-m", "shop/shop.Main")
                : run(java, "-cp", path, "shop.Main");
    }

    /** Returns all that a command printed. It must succeed. */
    String run(String... command) {
        Folder.Result result = new Folder(folder, Map.of("JAVA_HOME", jdk.toString())).succeed(command);
        return result.out() + result.err();
    }
}
