package dev.tsubu.drip.remote;

import static dev.tsubu.drip.support.Entries.bytes;
import static dev.tsubu.drip.support.Entries.texts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.support.Background;
import dev.tsubu.testkit.RedisSentinels;
import dev.tsubu.testkit.TestServer;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class RedisSentinelTest {
    @Test
    void streamIsOnTheMasterThatASentinelNames() {
        try (TestServer master = TestServer.redis("--requirepass", "pw");
                TestServer sentinel = TestServer.redis(("--requirepass guard --sentinel monitor main 127.0.0.1 "
                                + master.port() + " 1 --sentinel auth-pass main pw")
                        .split(" "));
                Drip watched = Drip.open("drip+redis-sentinel://pw@127.0.0.1:" + sentinel.port()
                        + "/2?master=main&sentinelPassword=guard&timeout=60s");
                Drip direct = Drip.open("drip+redis://pw@127.0.0.1:" + master.port() + "/2?timeout=60s")) {
            watched.write(bytes("v"));

            assertThat(texts(direct.head(9))).containsExactly("v");
        }
    }

    @Test
    @Tag("slow")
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
