package dev.tsubu.drip.remote;

import static dev.tsubu.drip.support.Entries.TOMBSTONE;
import static dev.tsubu.drip.support.Entries.bytes;
import static dev.tsubu.drip.support.Entries.entry;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.TagHead;
import dev.tsubu.drip.TagRange;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol.Command;

/** The golden file is what released versions have stored. It never changes: a new format gets a new file. */
class RedisFormatTest {
    private static final HexFormat ESCAPES = HexFormat.of().withPrefix("\\x");

    @AutoClose
    final TestServer redis = TestServer.redis();

    @AutoClose
    final Jedis admin = new Jedis("127.0.0.1", redis.port(), 60_000);

    @AutoClose
    final Drip drip = Drip.open("drip+" + redis.uri() + "?timeout=60s&stream=jobs");

    @Test
    void storesTheGoldenKeysAndContents() throws IOException {
        drip.writeAt(5, bytes("dropped"), "a");
        drip.writeAt(258, bytes("v"), "b", "a");
        drip.writeAt(1_700_000_000_000_000L, new byte[] {0, -1}, "\0\1é");
        drip.writeAt(7_258_118_400_000_001L, TOMBSTONE, "b");
        drip.writeAt(Drip.MAX_KEY, bytes("plain"));
        drip.compact(6, CompactionRule.everything());

        assertThat(admin.keys("*")).containsExactlyInAnyOrder(key("meta"), key("log"), key("index"), key("live"));
        assertThat(dump()).containsExactlyElementsOf(golden());
    }

    @Test
    void readsTheGoldenKeysAndContents() throws IOException {
        for (String line : golden()) {
            byte[][] words =
                    Stream.of(line.split(" ")).map(RedisFormatTest::unescape).toArray(byte[][]::new);
            admin.sendCommand(() -> words[0], Arrays.copyOfRange(words, 1, words.length));
        }

        Entry odd = new Entry(1_700_000_000_000_000L, new byte[] {0, -1}, List.of("\0\1é"));
        assertThat(drip.read(0, 9))
                .containsExactly(
                        entry(258, "v", "b", "a"),
                        odd,
                        entry(7_258_118_400_000_001L, "", "b"),
                        entry(Drip.MAX_KEY, "plain"));
        assertThat(drip.scanTags(TagRange.prefix(""), 9))
                .containsExactly(new TagHead("\0\1é", odd), new TagHead("a", entry(258, "v", "b", "a")));
        assertThat(drip.horizon()).isEqualTo(5);
        assertThat(drip.lastKey()).isEqualTo(Drip.MAX_KEY);
    }

    @Test
    void aLaterFormatIsRefusedAndLeftAlone() {
        drip.write(bytes("v"));
        admin.hset(key("meta"), "format", "2");
        List<String> before = dump();

        assertThatThrownBy(() -> drip.write(bytes("v")))
                .isInstanceOf(DripUnavailableException.class)
                .hasMessageContaining("format 2");
        assertThatThrownBy(() -> drip.head(1)).hasMessageContaining("format 2");
        assertThat(dump()).isEqualTo(before);
    }

    @Test
    void readingCreatesNothing() {
        drip.poll(0, 1, Duration.ofMillis(50));

        assertThat(admin.dbSize()).isZero();
    }

    /** Returns the commands that would store what is there. */
    private List<String> dump() {
        List<String> lines = new ArrayList<>();
        new TreeMap<>(admin.hgetAll(key("meta")))
                .forEach((field, value) -> lines.add(String.join(" ", "HSET", key("meta"), field, value)));
        for (Object entry : (List<?>) admin.sendCommand(Command.XRANGE, key("log"), "-", "+")) {
            lines.add("XADD " + key("log") + " " + escape(entry));
        }
        for (String set : List.of(key("index"), key("live"))) {
            admin.zrangeByScore(bytes(set), 0, 0).forEach(member -> lines.add("ZADD " + set + " 0 " + escape(member)));
        }
        return lines;
    }

    private static List<String> golden() throws IOException {
        try (InputStream in = RedisFormatTest.class.getResourceAsStream("/golden/redis-format-1.txt")) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
        }
    }

    private static String key(String part) {
        return "drip:{jobs}:" + part;
    }

    private static String escape(Object reply) {
        if (reply instanceof List<?> items) {
            return items.stream().map(RedisFormatTest::escape).collect(Collectors.joining(" "));
        }
        return Pattern.compile("\\P{Graph}")
                .matcher('"' + new String((byte[]) reply, ISO_8859_1) + '"')
                .replaceAll(odd ->
                        Matcher.quoteReplacement(ESCAPES.formatHex(odd.group().getBytes(ISO_8859_1))));
    }

    private static byte[] unescape(String word) {
        return Pattern.compile("\\\\x..")
                .matcher(word.replace("\"", ""))
                .replaceAll(odd -> new String(ESCAPES.parseHex(odd.group()), ISO_8859_1))
                .getBytes(ISO_8859_1);
    }
}
