package dev.tsubu.tuplespace;

import dev.tsubu.testkit.TestServer;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;

class RedisSpaceTest extends RemoteSpaceRules {
    @AutoClose
    private static final TestServer REDIS = TestServer.redis();

    private final UUID stream = UUID.randomUUID();

    @Override
    int serverPort() {
        return REDIS.port();
    }

    @Override
    String uri(int port) {
        return "drip+redis://127.0.0.1:" + port + "?timeout=30s&stream=" + stream;
    }
}
