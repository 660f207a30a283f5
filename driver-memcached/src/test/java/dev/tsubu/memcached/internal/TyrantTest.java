package dev.tsubu.memcached.internal;

import static dev.tsubu.memcached.internal.Client.put;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.WriteResult;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TyrantTest {
    @AutoClose
    private final FakeTyrant tyrant = new FakeTyrant();

    @AutoClose
    private final Client client = Client.open(tyrant.uri());

    @Test
    void whatTyrantWouldSkipOrIgnoreIsNeverSent() {
        Item read = client.store("a", "old");

        List<WriteResult> results = client.writeAll(List.of(
                put("a", "new").ifUnchanged(read),
                put("b", "new").expiringIn(Duration.ofSeconds(1)),
                put("c", "new").withFlags(2),
                put("d", "new").ifAbsent()));

        assertThat(results.subList(0, 3))
                .allSatisfy(result -> assertThat(result.failure()).isInstanceOf(UnsupportedByStoreException.class));
        assertThat(results.get(3).applied()).isTrue();
        assertThat(client.values(List.of("a", "b", "c", "d"))).containsExactly("old", null, null, "new");
        assertThat(tyrant.verbsSeen()).containsOnly("version", "set", "gets", "add");
    }

    @Test
    void longKeyIsStoredAsItIs() throws IOException {
        client.store("k".repeat(4096), "v");

        assertThat(Wire.ask(tyrant.port(), "get " + "k".repeat(4096))).startsWith("VALUE");
    }
}
