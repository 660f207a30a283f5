package dev.tsubu.memcached.internal;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/** A kumofs 0.4.13 gateway without {@code -F}, as far as {@link TranscriptTest} holds it to the real one. */
final class FakeKumofs extends FakeServer {
    private final boolean savesExpiry;
    private final LongSupplier seconds;
    private final Map<String, Entry> records = new HashMap<>();
    private long lastCasId = 7_723_292_938_507_124_745L;
    private volatile Predicate<String> onDeadServer = key -> false;

    /** A deleted key stays for a while, with null as its data. */
    private record Entry(String data, long casId, long expiresAt) {}

    FakeKumofs(boolean savesExpiry) {
        this(savesExpiry, () -> System.currentTimeMillis() / 1000);
    }

    FakeKumofs(boolean savesExpiry, LongSupplier seconds) {
        super("kumofs");
        this.savesExpiry = savesExpiry;
        this.seconds = seconds;
    }

    /** Makes the servers of some keys fail, while the gateway lives on. */
    void killServersOf(Predicate<String> keys) {
        onDeadServer = keys;
    }

    /** Does what the real one does about an hour after a delete. */
    synchronized void forgetDeletedKeys() {
        records.values().removeIf(entry -> entry.data() == null);
    }

    @Override
    String reply(List<String> words, String data) {
        return switch (words.get(0)) {
            case "version" -> "VERSION kumofs-0.4.13\r\n";
            case "get", "gets" ->
                get(words.subList(1, words.size()), words.get(0).equals("gets"));
            case "set", "cas" -> store(words, data);
            case "delete" -> {
                records.computeIfPresent(words.get(1), (key, old) -> new Entry(null, ++lastCasId, 0));
                yield "DELETED\r\n";
            }
            default -> HANG_UP;
        };
    }

    @Override
    List<String> arrange(List<String> replies) {
        List<String> reversed = new ArrayList<>(replies);
        Collections.reverse(reversed);
        return replies.contains(HANG_UP) ? List.of(HANG_UP) : reversed;
    }

    private String get(List<String> keys, boolean withCasId) {
        if (keys.size() == 1 && onDeadServer.test(keys.get(0))) {
            return "SERVER_ERROR get failed\r\n";
        }
        return keys.stream()
                .limit(keys.size() > 256 ? 7 : 256)
                .filter(key -> !onDeadServer.test(key) && isLive(records.get(key)))
                .map(key -> value(
                        key,
                        records.get(key).data(),
                        withCasId ? " " + records.get(key).casId() : ""))
                .collect(joining("", "", "END\r\n"));
    }

    private boolean isLive(Entry entry) {
        return entry != null
                && entry.data() != null
                && (entry.expiresAt() == 0 || entry.expiresAt() >= seconds.getAsLong());
    }

    private String store(List<String> words, String data) {
        long expiry = Long.parseLong(words.get(3));
        if (expiry < 0 || data.isEmpty()) {
            return HANG_UP;
        }
        if (!words.get(2).equals("0") || (expiry != 0 && !savesExpiry)) {
            return "CLIENT_ERROR supported\r\n";
        }
        if (onDeadServer.test(words.get(1))) {
            return "SERVER_ERROR store failed\r\n";
        }
        Entry old = records.get(words.get(1));
        if (words.get(0).equals("cas") && old != null && old.casId() != Long.parseUnsignedLong(words.get(5))) {
            return "EXISTS\r\n";
        }
        long expiresAt = expiry == 0 || expiry > 2_592_000 ? expiry : seconds.getAsLong() + expiry;
        records.put(words.get(1), new Entry(data, ++lastCasId, expiresAt));
        return "STORED\r\n";
    }
}
