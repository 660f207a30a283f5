package dev.tsubu.drip.remote;

import static dev.tsubu.drip.support.Entries.bytes;
import static dev.tsubu.drip.support.Entries.texts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.support.Background;
import dev.tsubu.testkit.RedisSentinels;
import java.util.List;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class RedisSentinelTest {
    @Test
    void writesAndBlockedReadsWaitForTheReplicaThatTakesOver() throws Exception {
        try (RedisSentinels group = RedisSentinels.start();
                Jedis replica = new Jedis("127.0.0.1", group.replica().port(), 60_000);
                Drip drip = Drip.open("drip+" + group.uri() + "&timeout=60s&stream=jobs")) {
            drip.write(bytes("before"));
            Background.until(() -> replica.dbSize() == 4);
            Background<List<Entry>> reader = Background.blocked(() -> drip.readTag(0, "t", 9));

            group.master().kill();
            drip.write(bytes("after"), "t");

            assertThat(texts(reader.result())).containsExactly("after");
            assertThat(texts(drip.head(9))).containsExactly("before", "after");
        }
    }
}
