package dev.tsubu.memcached.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the exchanges that were recorded from a real server. */
final class Transcript {
    private static final Pattern LINE = Pattern.compile("[<>] (?::\\d+ )?b?'(.*)'(?: \\[(\\w+)]| after .*)?");
    private static final Pattern CUT_MULTI_GET = Pattern.compile("> 'get (\\w+)m0 .*\\.\\.\\.\\((\\d+) bytes\\)");
    private static final Pattern ESCAPE = Pattern.compile("\\\\([rn])|\\\\x(..)|<(.)\\*(\\d+)>");

    /** One request on a fresh connection. {@code later} says that 2.8 seconds passed before it. */
    record Exchange(String section, String request, String reply, boolean later) {}

    private Transcript() {}

    static List<String> resourceLines(String name) throws IOException {
        try (InputStream in = Transcript.class.getResourceAsStream("/" + name)) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
        }
    }

    static List<Exchange> read(String name) throws IOException {
        List<String> lines = resourceLines("transcripts/" + name);
        List<Exchange> exchanges = new ArrayList<>();
        String section = "";
        for (int i = 1; i < lines.size(); i++) {
            String line = lines.get(i);
            if (lines.get(i - 1).startsWith("## ")) {
                section = lines.get(i - 1).substring(3);
            }
            if (line.startsWith("> ")) {
                Matcher cut = CUT_MULTI_GET.matcher(line);
                String request = cut.matches() ? multiGet(section, cut) : literal(line);
                boolean later = lines.get(i - 1).equals("(2.8 s later)");
                exchanges.add(new Exchange(section, request, literal(lines.get(i + 1)), later));
            }
        }
        return exchanges;
    }

    /** The transcript gives only the start and the length: absent keys, and then one that is present. */
    private static String multiGet(String section, Matcher cut) {
        int keys = Integer.parseInt(section.replaceAll("\\D", ""));
        String request = IntStream.range(0, keys - 1)
                .mapToObj(i -> cut.group(1) + "m" + i)
                .collect(joining(" ", "get ", " " + cut.group(1) + "a\r\n"));
        assertThat(request).hasSize(Integer.parseInt(cut.group(2)));
        return request;
    }

    private static String literal(String line) {
        Matcher match = LINE.matcher(line);
        assertThat(match.matches()).as(line).isTrue();
        return ESCAPE.matcher(match.group(1)).replaceAll(escape -> {
            if (escape.group(1) != null) {
                return escape.group(1).equals("r") ? "\r" : "\n";
            }
            return escape.group(2) != null
                    ? Character.toString(Integer.parseInt(escape.group(2), 16))
                    : escape.group(3).repeat(Integer.parseInt(escape.group(4)));
        });
    }
}
