package dev.tsubu.redis.internal;

import static dev.tsubu.redis.internal.Calls.admin;
import static dev.tsubu.redis.internal.Calls.await;
import static dev.tsubu.redis.internal.Calls.drain;
import static dev.tsubu.redis.internal.Calls.fill;
import static dev.tsubu.redis.internal.Calls.get;
import static dev.tsubu.redis.internal.Calls.keys;
import static dev.tsubu.redis.internal.Calls.open;
import static dev.tsubu.redis.internal.Calls.patient;
import static dev.tsubu.redis.internal.Calls.put;
import static dev.tsubu.redis.internal.Calls.scan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.StoreUnavailableException;
import dev.tsubu.spi.Driver;
import dev.tsubu.testkit.TestServer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.ClientKillParams;

/** Each key once, or an exception, whether or not the server allows INFO. */
@ParameterizedClass
@ValueSource(strings = {"+info", "-info"})
class ScanTest {
    @Parameter
    String permission;

    @AutoClose
    private final TestServer server = TestServer.redis();

    @AutoClose
    private final Jedis admin = admin(server);

    @AutoClose
    private final Driver driver = open(server.uri());

    @BeforeEach
    void restrict() {
        admin.aclSetUser("default", permission);
        admin.configRewrite();
    }

    @Test
    void keysComeOnceThoughDeletingOthersShrinksTheTable() {
        // A shrink repeats keys only if the cursor stops in a bucket that has some, so it takes a few tries.
        for (int round = 0; round < 12; round++) {
            admin.flushAll();
            List<String> keys = fill(driver, "k" + round + ":", 480);
            admin.eval("for i = 1, 8000 do redis.call('SET', 'other' .. i, '') end");
            var scan = scan(driver, "k");
            List<String> found = new ArrayList<>(keys(scan.next(patient())));

            admin.eval("for i = 1, 8000 do redis.call('DEL', 'other' .. i) end");
            // The server shrinks its table in the background, from over 130 KB to under 100 KB.
            admin.configSet("hz", "500");
            await(() -> admin.memoryStats().toString().matches("(?s).*overhead.hashtable.main\\D+\\d{1,5}\\D.*"));
            found.addAll(drain(scan));

            assertThat(found).doesNotHaveDuplicates().hasSameSizeAs(keys);
        }
    }

    @Test
    void keysComeOnceWhileOtherCallsOpenConnections() {
        List<String> keys = fill(driver, "k", 5_000);
        var scan = scan(driver, "k");
        List<String> found = new ArrayList<>(keys(scan.next(patient())));

        put(driver, "large", "v".repeat(100_000));
        found.addAll(drain(scan));

        assertThat(found).doesNotHaveDuplicates().hasSameSizeAs(keys);
    }

    @Test
    void scanThrowsIfTheServerRestartsAndTheNextOneWorks() {
        List<String> keys = fill(driver, "k", 5_000);
        admin.save();
        var scan = scan(driver, "k");
        scan.next(patient());

        server.kill();
        server.start();
        await(this::isServing);

        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(() -> scan.next(patient()))
                    .isInstanceOf(StoreUnavailableException.class)
                    .hasMessageContainingAll("restart", "scan again");
        }
        assertThat(drain(scan(driver, "k"))).doesNotHaveDuplicates().hasSameSizeAs(keys);
    }

    @Test
    void lostConnectionEndsAScanOnlyIfNothingShowsThatTheServerIsTheSame() {
        List<String> keys = fill(driver, "k", 5_000);
        var scan = scan(driver, "k");
        List<String> found = new ArrayList<>(keys(scan.next(patient())));

        admin.clientKill(ClientKillParams.clientKillParams().user("default"));

        if (permission.equals("+info")) {
            found.addAll(drain(scan));
            assertThat(found).doesNotHaveDuplicates().hasSameSizeAs(keys);
        } else {
            assertThatThrownBy(() -> drain(scan)).hasMessageContaining("without INFO");
        }
    }

    private boolean isServing() {
        try {
            return get(driver, "k0") != null;
        } catch (StoreUnavailableException loading) {
            return false;
        }
    }
}
