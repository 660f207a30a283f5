package dev.tsubu.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.MapperListener;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A command's surroundings: data goes to standard output, and all else to standard error. Both are UTF-8. */
public final class Console implements MapperListener {
    private static final long PROGRESS_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}&&[^\n\t]]");

    private final InputStream in;
    private final Writer out;
    private final PrintWriter err;
    private final Clock clock;
    private final Map<String, String> environment;
    private final Secrets secrets;
    private final Set<String> warnings = new HashSet<>();
    private long lastProgress = System.nanoTime();

    public Console(
            InputStream in,
            OutputStream out,
            PrintWriter err,
            Map<String, String> environment,
            Clock clock,
            Secrets secrets) {
        this.in = in;
        this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
        this.err = err;
        this.environment = environment;
        this.clock = clock;
        this.secrets = secrets;
    }

    /** Returns these surroundings with another place for the data. */
    public Console printingTo(OutputStream other) {
        return new Console(in, other, err, environment, clock, secrets);
    }

    public Clock clock() {
        return clock;
    }

    /** Returns an argument that is a URI with what it takes from the environment, which messages then hide. */
    public String fillIn(String argument) {
        String uri = new UriVariables(environment).fillIn(argument);
        secrets.addThoseOf(uri);
        return uri;
    }

    /** Opens a file, or standard input for {@code -}. */
    public InputStream open(String file) throws IOException {
        if (file.equals("-")) {
            return in;
        }
        if (Files.isDirectory(Path.of(file))) {
            throw new Failure(Exit.REFUSED, file + " is a directory, not a file");
        }
        return Files.newInputStream(Path.of(file));
    }

    public static String nameOf(String file) {
        return file.equals("-") ? "standard input" : file;
    }

    public @Nullable String variable(String name) {
        return environment.get(name);
    }

    public void print(String line) {
        try {
            out.append(line).append('\n');
        } catch (IOException e) {
            throw outputFailed(e);
        }
    }

    public void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw outputFailed(e);
        }
    }

    /** Tells the user something. Stored text in it cannot command the terminal. */
    public void note(String message) {
        err.println(UNPRINTABLE.matcher(secrets.hide(message)).replaceAll("?"));
    }

    /** Says how far a long job has got, at most every few seconds. */
    public void progress(String verb, long rows) {
        if (System.nanoTime() - lastProgress >= PROGRESS_NANOS) {
            lastProgress = System.nanoTime();
            note(verb + " " + Counts.rows(rows) + " so far");
        }
    }

    @Override
    public void onWarning(String table, String message, @Nullable Throwable cause) {
        if (warnings.add(message)) {
            note("Warning: " + message);
        }
    }

    // Java has no type for a closed pipe. Its name is in the message on Unix and on Windows.
    private static Failure outputFailed(IOException e) {
        return String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("pipe")
                ? new Failure(Exit.PIPE_CLOSED, "")
                : new Failure(Exit.UNAVAILABLE, "The output is incomplete: " + e.getMessage());
    }
}
