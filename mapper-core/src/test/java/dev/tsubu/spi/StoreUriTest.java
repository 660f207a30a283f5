package dev.tsubu.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreUriTest {
    @Test
    void takesApartCredentialsHostsPathAndOptions() {
        StoreUri uri = StoreUri.parse("Redis-Cluster://me:p@s:s+%2F@a:1,[::1]:2,b/3?namespace=x+%26/&timeout=1m");

        assertThat(uri.scheme()).isEqualTo("redis-cluster");
        assertThat(uri.user()).contains("me");
        assertThat(uri.password()).contains("p@s:s+/");
        assertThat(uri.hosts(9))
                .map(host -> host.getHostString() + " " + host.getPort())
                .containsExactly("a 1", "::1 2", "b 9");
        assertThat(uri.path()).isEqualTo("/3");
        assertThat(uri.options()).containsEntry("namespace", "x+&/");
        assertThat(uri.timeout()).isEqualTo(Duration.ofMinutes(1));
        assertThat(uri).hasToString("redis-cluster:");
    }

    @Test
    void pathNeedsNoHost() {
        StoreUri uri = StoreUri.parse("drip:my data/log?sync=os");

        assertThat(uri.path()).isEqualTo("my data/log");
        assertThat(uri.password()).isEmpty();
        assertThat(uri.timeout()).isEqualTo(Duration.ofSeconds(2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"x://", "x:h", "x://h:0", "x://h:65536", "x://a,,b", "x://:hunter/2@h", "x://h:hunter"})
    void missingOrMalformedHostIsRefusedWithoutQuotingIt(String uri) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> StoreUri.parse(uri).hosts(1))
                .withMessageContaining("x://host:port")
                .withMessageNotContaining("hunter");
    }
}
