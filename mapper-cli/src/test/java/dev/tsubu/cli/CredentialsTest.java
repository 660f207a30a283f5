package dev.tsubu.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.cli.console.UriVariables;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripServer;
import dev.tsubu.testkit.TestServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Passwords and tokens come from the environment, which {@code ps} does not show. */
class CredentialsTest extends WithStores {
    private static final String AWKWARD = "p@ss/w?rd&%+$1\\:";

    @Test
    void aUriNamesTheVariableThatHoldsItsPassword() {
        try (TestServer redis = TestServer.redis("--requirepass", AWKWARD)) {
            String uri = redis.uri().replace("//", "//:${PASSWORD}@") + "?timeout=60s";

            Run.withVariables(Map.of("PASSWORD", AWKWARD + "\r\n"), "get", uri, "t", "${PASSWORD}")
                    .ends(1, "There is no row under the key t:$");
            Run.withVariables(Map.of("PASSWORD", AWKWARD, "STORE", uri), "get", "${STORE}", "t", 1)
                    .ends(1, "no row");
            Run.tsubu("get", uri, "t", 1).ends(2, "environment variable PASSWORD");
        }
    }

    @Test
    void theSentinelsPasswordIsFilledInAndNoOtherOption() {
        UriVariables variables = new UriVariables(Map.of("A", "a b", "B", "b&c"));

        assertThat(variables.fillIn("redis-sentinel://${A}@h?sentinelPassword=${B}&namespace=${A}"))
                .isEqualTo("redis-sentinel://a%20b@h?sentinelPassword=b%26c&namespace=${A}");
    }

    @Test
    void aMessageHidesWhatCameFromAVariable() {
        Run run = Run.withVariables(Map.of("STORE", "drip::hunter2@host"), "drip", "tail", "${STORE}");

        assertThat(run.ends(4, "There is no Drip").err()).doesNotContain("hunter2");
    }

    @Test
    void theClientsOfAServedDripReadTheServersVariable() {
        try (Drip drip = Drip.open("drip:" + directory.resolve("data") + "?sync=os");
                DripServer server =
                        DripServer.start(drip, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), AWKWARD)) {
            String uri = "drip+http://127.0.0.1:" + server.port() + "?timeout=60s";
            Map<String, String> variables = Map.of("TSUBU_DRIP_TOKEN", AWKWARD);

            Run.withVariables(variables, "drip", "tail", uri).succeeds();
            Run.withVariables(variables, "drip", "backup", uri, directory.resolve("copy"))
                    .succeeds();
            Run.withVariables(variables, "get", uri, "t", 1).ends(1, "no row");
            Run.tsubu("drip", "tail", uri).ends(2, "TSUBU_DRIP_TOKEN");
        }
    }

    @Test
    void theHelpShowsHow() {
        assertThat(Run.tsubu("--help").out()).contains("'redis://:${PASSWORD}@host'");
    }
}
