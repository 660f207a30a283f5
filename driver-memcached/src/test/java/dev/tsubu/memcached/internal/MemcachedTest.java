package dev.tsubu.memcached.internal;

import static dev.tsubu.memcached.internal.Client.brief;
import static dev.tsubu.memcached.internal.Client.delete;
import static dev.tsubu.memcached.internal.Client.keys;
import static dev.tsubu.memcached.internal.Client.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.LimitExceededException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.WriteResult;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a healthy memcached holds afterwards, as a plain client sees it. */
class MemcachedTest {
    @AutoClose
    private static final TestServer SERVER = TestServer.memcached();

    @AutoClose
    private final Client client = Client.open(SERVER.uri());

    @Test
    void valueIsStoredAsItIsWithoutFlagsOrCompression() throws IOException {
        String value = "x".repeat(100_000);
        client.store("plain", value);

        assertThat(ask("get plain")).isEqualTo("VALUE plain 0 100000\r\n" + value + "\r\nEND\r\n");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 0xffff_ffffL})
    void flagsOfAnotherClientAreReportedAndNeverActedOn(long flags) throws IOException {
        ask("set flagged " + flags + " 0 3\r\nabc");

        assertThat(client.item("flagged").flags()).isEqualTo((int) flags);
        assertThat(client.value("flagged")).isEqualTo("abc");

        client.write(put("flagged", "new").withFlags((int) flags));
        assertThat(ask("get flagged")).startsWith("VALUE flagged " + flags + " 3");
    }

    @Test
    void emptyValueOfAnotherClientIsPresent() throws IOException {
        ask("set empty 0 0 0\r\n");

        assertThat(client.value("empty")).isEmpty();
    }

    @Test
    void keyOf250BytesIsStoredAsItIs() throws IOException {
        client.store("k".repeat(250), "v");

        assertThat(ask("get " + "k".repeat(250))).startsWith("VALUE");
    }

    @Test
    void longerKeyIsStoredAsItsStartAndItsHash() throws IOException {
        client.store("k".repeat(251), "v");

        String hash = "3b8059c637939a483bdc7beef09f11b566581be6d14e25083b3041b77717de02";
        assertThat(ask("get " + "k".repeat(184) + "%~" + hash)).startsWith("VALUE");
    }

    @Test
    void longKeyIsCutBetweenCharacters() throws IOException {
        client.store("粒".repeat(100), "v");

        String hash = "8eaf38fa020604b311178622009c7c1b7ee496868b052b3498cf9861cc77cb5d";
        assertThat(ask("get " + "粒".repeat(61) + "%~" + hash)).startsWith("VALUE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"PT30M", "P30D", "P31D"})
    void serverHoldsTheExpiryThatWasAskedFor(Duration ttl) throws IOException {
        client.write(put("expiring", "v").expiringIn(ttl));

        assertThat(Long.parseLong(ask("mg expiring t").replaceAll("\\D", "")))
                .isBetween(ttl.toSeconds() - 30, ttl.toSeconds() + 5);
    }

    @Test
    void halfASecondOutlivesTheServersNextTickAndThenExpires() throws Exception {
        // Renewed often enough that some write falls just before a tick of the server's clock.
        Deadline twoTicks = Deadline.after(Duration.ofMillis(2100));
        while (!twoTicks.hasPassed()) {
            Deadline earliest = brief();
            client.write(put("short", "v").expiringIn(Duration.ofMillis(500)));
            Thread.sleep(100);
            assertThat(client.item("short") != null || earliest.hasPassed()).isTrue();
        }
        Threads.await(() -> client.item("short") == null);
    }

    @Test
    void expiryAfter2038IsRefusedAndTheOldValueStays() {
        client.store("far", "old");

        assertThatThrownBy(() -> client.write(put("far", "new").expiringIn(Duration.ofDays(365 * 70))))
                .isInstanceOf(LimitExceededException.class)
                .hasMessageContaining("2038");
        assertThat(client.value("far")).isEqualTo("old");
    }

    @Test
    void conditionalDeleteLeavesNothingBehind() throws IOException {
        assertThat(client.write(delete("doomed").ifUnchanged(client.store("doomed", "v"))))
                .isTrue();

        assertThat(ask("add doomed 0 0 1\r\nw")).isEqualTo("STORED\r\n");
    }

    @Test
    void maxRowBytesAdmitsTheRowsOfAServerWithLargerItems() {
        try (TestServer server = TestServer.memcached("-I", "4m");
                Client roomy = Client.open(server.uri() + "?maxRowBytes=3000000")) {
            assertThat(roomy.store("big", "x".repeat(3_000_000)).value()).hasSize(3_000_000);
        }
    }

    @Test
    void putThatTheServerFindsTooLargeAdmitsThatTheOldValueIsGone() {
        try (Client overstated = Client.open(SERVER.uri() + "?maxRowBytes=16777216")) {
            overstated.store("huge", "old");

            assertThatThrownBy(() -> overstated.write(put("huge", "x".repeat(16 << 20))))
                    .isInstanceOf(OutcomeUnknownException.class)
                    .hasMessageContainingAll("maxRowBytes", "has removed");
            assertThat(overstated.value("huge")).isNull();
        }
    }

    @Test
    void compareAndSetThatTheServerFindsTooLargeKeepsTheOldValue() {
        try (Client overstated = Client.open(SERVER.uri() + "?maxRowBytes=2000000")) {
            Item read = overstated.store("large", "old");

            assertThatThrownBy(() ->
                            overstated.write(put("large", "x".repeat(1_100_000)).ifUnchanged(read)))
                    .isInstanceOf(LimitExceededException.class);
            assertThat(overstated.value("large")).isEqualTo("old");
        }
    }

    @Test
    void errorReplyFailsOnlyItsOwnWrite() {
        try (Client overstated = Client.open(SERVER.uri() + "?maxRowBytes=2000000")) {
            List<WriteResult> results = overstated.writeAll(
                    List.of(put("before", "1"), put("refused", "x".repeat(1_100_000)), put("after", "2")));

            assertThat(results).extracting(WriteResult::applied).containsExactly(true, false, true);
        }
    }

    @Test
    void fullServerThatMayNotEvictTurnsDownAnInsertAsUnavailable() {
        try (TestServer server = TestServer.memcached("-m", "2", "-M");
                Client full = Client.open(server.uri())) {
            assertThatThrownBy(() -> keys(100)
                            .forEach(key ->
                                    full.write(put(key, "x".repeat(100_000)).ifAbsent())))
                    .isInstanceOf(StoreUnavailableException.class)
                    .hasMessageContaining("out of memory");
            assertThat(full.value("k:0")).hasSize(100_000);
        }
    }

    @Test
    void serverWithoutCasIdsRefusesConditionalWritesByName() {
        try (TestServer server = TestServer.memcached("-C");
                Client plain = Client.open(server.uri())) {
            Item read = plain.store("a", "old");

            assertThat(List.of(put("a", "new"), delete("a")))
                    .allSatisfy(write -> assertThatThrownBy(() -> plain.write(write.ifUnchanged(read)))
                            .isInstanceOf(UnsupportedByStoreException.class)
                            .hasMessageContaining("-C"));
            assertThat(plain.value("a")).isEqualTo("old");
        }
    }

    private static String ask(String command) throws IOException {
        return Wire.ask(SERVER.port(), command);
    }
}
