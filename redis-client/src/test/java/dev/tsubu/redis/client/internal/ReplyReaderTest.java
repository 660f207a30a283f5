package dev.tsubu.redis.client.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ReplyReaderTest {
    @Test
    void repliesSurviveGivingUpAtAnyByte() {
        String large = "0123456789".repeat(8_000);
        byte[] stream = Command.bytes(
                "+OK\r\n*3\r\n$2\r\nab\r\n$-1\r\n:7\r\n-OOM full\r\n$80000\r\n" + large + "\r\n$1\r\nz\r\n");
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            ByteArrayInputStream source = new ByteArrayInputStream(stream);
            ReplyReader reader = new ReplyReader(buffer -> {
                if (random.nextBoolean()) {
                    throw new GaveUp();
                }
                return source.read(buffer, 0, 1 + random.nextInt(random.nextInt(20) == 0 ? buffer.length : 3));
            });

            List<String> replies = new ArrayList<>();
            while (replies.size() < 5) {
                try {
                    replies.add(show(reader.next(true)));
                } catch (GaveUp e) {
                    // The next leader would go on from here.
                }
            }

            assertThat(replies).containsExactly("OK", "[ab, null, 7]", "OOM full", large, "z");
        }
    }

    @Test
    void whatIsNotRedisIsNamed() {
        ByteArrayInputStream source = new ByteArrayInputStream(Command.bytes("HTTP/1.1 400 Bad Request\r\n"));

        assertThatThrownBy(() -> new ReplyReader(source::read).next(false)).hasMessageContaining("as Redis does");
    }

    private static String show(Object reply) {
        if (reply instanceof List<?> items) {
            return items.stream().map(ReplyReaderTest::show).toList().toString();
        }
        return reply instanceof byte[] ? Replies.text(reply) : String.valueOf(reply);
    }
}
