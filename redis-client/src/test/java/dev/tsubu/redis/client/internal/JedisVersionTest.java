package dev.tsubu.redis.client.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.module.ModuleFinder;
import java.net.URISyntaxException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.util.RedisInputStream;

/** {@code scripts/test --full} runs the Redis tests again on other versions of Jedis. */
class JedisVersionTest {
    @Test
    void jedisIsTheVersionAskedForAndHasTheModuleNameThatTheClientRequires() throws URISyntaxException {
        Path jar = Path.of(RedisInputStream.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());

        assertThat(jar).hasFileName("jedis-" + System.getProperty("jedis.version") + ".jar");
        assertThat(ModuleFinder.of(jar).find("redis.clients.jedis")).isPresent();
    }
}
