package dev.tsubu.redis.client.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecentKeysTest {
    @Test
    void knowsTensOfThousandsOfKeysAndForgetsOlderOnes() {
        RecentKeys recent = new RecentKeys();

        assertThat(IntStream.range(0, 100_000).allMatch(i -> recent.add(Command.bytes("key" + i))))
                .isTrue();

        assertThat(recent.add(Command.bytes("key50000"))).isFalse();
        assertThat(recent.add(Command.bytes("key0"))).isTrue();
    }
}
