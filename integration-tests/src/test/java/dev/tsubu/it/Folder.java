package dev.tsubu.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A folder outside the checkout, in which a test writes files and runs commands as a user would. */
public record Folder(Path path, Map<String, String> environment) {
    /** The launcher of the JDK that runs the tests. */
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

    public record Result(int exitCode, String out, String err) {}

    public Folder(Path path) {
        this(path, Map.of());
    }

    /** Clones what is committed, so a file that git does not know cannot help. */
    public Folder cloneCheckout(String name) {
        succeed("git", "clone", "-q", CHECKOUT.toString(), name);
        return new Folder(path.resolve(name));
    }

    public void write(String file, String text) {
        try {
            Files.createDirectories(path.resolve(file).getParent());
            Files.writeString(path.resolve(file), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String read(String file) {
        try {
            return Files.readString(path.resolve(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs Maven, which writes to {@code localRepository} and only reads the user's own. */
    public void maven(Path localRepository, String... arguments) {
        Stream<String> maven = Stream.of(
                CHECKOUT.resolve("mvnw").toString(),
                "-B",
                "-q",
                "-Dmaven.repo.local=" + localRepository,
                "-Dmaven.repo.local.tail=" + System.getProperty("localRepository"));
        succeed(Stream.concat(maven, Stream.of(arguments)).toArray(String[]::new));
    }

    public Result succeed(String... command) {
        Result result = run(command);
        assertThat(result.exitCode())
                .as("exit code of %s%n%s%s", List.of(command), result.out(), result.err())
                .isZero();
        return result;
    }

    public Result run(String... command) {
        try {
            // Files, not pipes: a command that never ends must not block the test for ever.
            Path out = Files.createTempFile("tsubu", ".out");
            Path err = Files.createTempFile("tsubu", ".err");
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(path.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile());
            builder.environment().putAll(environment);
            // The JVM announces this variable on standard error.
            builder.environment().remove("JAVA_TOOL_OPTIONS");
            Process process = builder.start();
            try {
                assertThat(process.waitFor(8, TimeUnit.MINUTES))
                        .as("%s ends", List.of(command))
                        .isTrue();
                return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
            } finally {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
                Files.delete(out);
                Files.delete(err);
            }
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(
                    "Cannot run " + command[0] + "; scripts/test --full installs what the slow tests need", e);
        }
    }
}
