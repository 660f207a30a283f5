package dev.tsubu.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One run of the command in this JVM. */
record Run(int exit, String out, String err) {
    static Run tsubu(Object... arguments) {
        return piping("", arguments);
    }

    static Run piping(String input, Object... arguments) {
        return run(new ByteArrayInputStream(input.getBytes(UTF_8)), Map.of(), new SkippingClock(), arguments);
    }

    static Run withVariables(Map<String, String> variables, Object... arguments) {
        return run(InputStream.nullInputStream(), variables, new SkippingClock(), arguments);
    }

    static Run run(InputStream in, Map<String, String> variables, Clock clock, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exit = Tsubu.run(Stream.of(arguments).map(String::valueOf).toList(), in, out, err, variables, clock);
        return new Run(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    Run succeeds() {
        return ends(0);
    }

    Run ends(int code, String... words) {
        assertThat(exit).as("exit code of %s", this).isEqualTo(code);
        assertThat(err).doesNotContain("\tat ", "Exception");
        Stream.of(words).forEach(word -> assertThat(err).contains(word));
        return this;
    }

    List<String> lines() {
        return out.lines().toList();
    }
}
