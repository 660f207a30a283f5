package dev.tsubu.memcached.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.memcached.internal.Transcript.Exchange;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the fakes to what real servers answered. A closed connection shows as an empty reply. */
class TranscriptTest {
    private static final String NEVER_SENT = "replace.*|append.*|noreply|key with space|binary.*|stats|flush_all";
    // The fake, too, reorders replies and loses rows of a long multi-get, but not the same ones.
    private static final String ERRATIC = "pipelined.*|concurrency|multi-get 1000 keys";
    private static final Pattern CAS_ID = Pattern.compile("\\d{19}");

    private final AtomicLong seconds = new AtomicLong(1_798_218_947);
    private final Map<String, String> casIds = new HashMap<>();

    @Test
    void fakeTyrantAnswersAsRecorded() throws IOException {
        try (FakeTyrant tyrant = new FakeTyrant()) {
            assertThat(replay(tyrant, "tyrant.txt", NEVER_SENT)).isEqualTo(59);
        }
    }

    @Test
    void fakeKumofsAnswersAsRecorded() throws IOException {
        try (FakeKumofs kumofs = new FakeKumofs(false, seconds::get)) {
            assertThat(replay(kumofs, "kumofs.txt", NEVER_SENT + "|" + ERRATIC)).isEqualTo(56);
        }
    }

    @Test
    void fakeKumofsWithExpiryAnswersAsRecorded() throws IOException {
        try (FakeKumofs kumofs = new FakeKumofs(true, seconds::get)) {
            assertThat(replay(kumofs, "kumofs-F-E.txt", NEVER_SENT + "|" + ERRATIC + "|flags"))
                    .isEqualTo(52);
        }
    }

    @Test
    void fakeKumofsRemembersDeletedAndExpiredKeysAsRecorded() throws IOException {
        try (FakeKumofs kumofs = new FakeKumofs(true, () -> seconds.addAndGet(2))) {
            assertThat(replay(kumofs, "kumofs-extra.txt", "gateways.*|all three.*"))
                    .isEqualTo(14);
        }
    }

    @Test
    void fakeKumofsWithDeadServersReadsAsRecorded() throws IOException {
        List<Exchange> exchanges = Transcript.read("kumofs-extra.txt").stream()
                .filter(exchange -> exchange.section().startsWith("all three"))
                .toList();
        try (FakeKumofs kumofs = new FakeKumofs(false)) {
            for (Exchange exchange : exchanges.subList(0, 3)) {
                check(kumofs, exchange);
            }
            kumofs.killServersOf(key -> true);
            for (Exchange exchange : exchanges.subList(3, 5)) {
                check(kumofs, exchange);
            }
        }
    }

    @Test
    void fakeKumofsAnswersAPipelineOutOfOrder() throws IOException {
        try (FakeKumofs kumofs = new FakeKumofs(false)) {
            assertThat(Wire.replay(kumofs.port(), "get a\r\ndelete a\r\n")).isEqualTo("DELETED\r\nEND\r\n");
        }
    }

    /** Returns how many exchanges were compared. */
    private int replay(FakeServer fake, String transcript, String sectionsLeftOut) throws IOException {
        List<Exchange> exchanges = Transcript.read(transcript).stream()
                .filter(exchange -> !exchange.section().matches(sectionsLeftOut))
                .toList();
        for (Exchange exchange : exchanges) {
            check(fake, exchange);
        }
        return exchanges.size();
    }

    private void check(FakeServer fake, Exchange exchange) throws IOException {
        seconds.addAndGet(exchange.later() ? 3 : 0);
        String reply = Wire.replay(fake.port(), withOwnCasIds(exchange.request()));
        Matcher recorded = CAS_ID.matcher(exchange.reply());
        Matcher own = CAS_ID.matcher(reply);
        if (recorded.find() && own.find()) {
            casIds.putIfAbsent(recorded.group(), own.group());
        }
        assertThat(reply).as(exchange.section()).isEqualTo(withOwnCasIds(exchange.reply()));
    }

    private String withOwnCasIds(String text) {
        return CAS_ID.matcher(text).replaceAll(id -> casIds.getOrDefault(id.group(), id.group()));
    }
}
