package dev.tsubu.memcached.internal;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tokyo Tyrant 1.1.41, as far as {@link TranscriptTest} holds it to the real one. */
final class FakeTyrant extends FakeServer {
    private final Map<String, String> records = new HashMap<>();

    FakeTyrant() {
        super("tyrant");
    }

    @Override
    String reply(List<String> words, String data) {
        return switch (words.get(0)) {
            case "version" -> "VERSION 1.1.41\r\n";
            case "get", "gets" ->
                words.stream()
                        .skip(1)
                        .filter(records::containsKey)
                        .map(key -> value(key, records.get(key), ""))
                        .collect(joining("", "", "END\r\n"));
            case "set" -> {
                records.put(words.get(1), data);
                yield "STORED\r\n";
            }
            case "add" -> records.putIfAbsent(words.get(1), data) == null ? "STORED\r\n" : "NOT_STORED\r\n";
            case "delete" -> records.remove(words.get(1)) != null ? "DELETED\r\n" : "NOT_FOUND\r\n";
            case "incr", "decr" -> {
                long delta = Long.parseLong(words.get(2)) * (words.get(0).equals("incr") ? 1 : -1);
                String sum = records.computeIfPresent(
                        words.get(1),
                        (key, old) ->
                                Long.toString(Math.max(0, delta + (old.matches("\\d+") ? Long.parseLong(old) : 0))));
                yield (sum == null ? "NOT_FOUND" : sum) + "\r\n";
            }
            default -> HANG_UP;
        };
    }

    /** An unknown command is skipped, with no reply, if another one follows it. */
    @Override
    List<String> arrange(List<String> replies) {
        List<String> sent = new ArrayList<>(replies);
        sent.subList(0, sent.size() - 1).removeIf(HANG_UP::equals);
        return sent;
    }
}
