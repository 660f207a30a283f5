package dev.tsubu.it.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.it.Heard;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import redis.clients.jedis.Jedis;

/** Guards the keys that stores hold. */
class StoredKeyTest {
    private static final HexFormat HEX = HexFormat.ofDelimiter(" ");

    @Model(realName = "f_m")
    @StripKeys
    @IgnoreNull
    record FileMeta(
            @Key String fileId,
            @Column(rename = 2) int mediaType,
            @Column(rename = 3) int clientType,
            @Column(rename = 4) Boolean isBroken) {}

    enum Shelf {
        TOP,
        @Column(rename = 7)
        BOTTOM
    }

    @Model
    @StripKeys
    record HTTPItem(
            @Key String text,
            @Key long number,
            @Key UUID uuid,
            @Key Shelf shelf) {}

    @Test
    void plainClientOfMemcachedSeesFiveBytes() throws IOException {
        try (TestServer server = TestServer.memcached();
                Socket plain = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            storeExample(server);

            plain.getOutputStream().write("get kumofsf_m:dankogai\r\nquit\r\n".getBytes(UTF_8));

            assertThat(new String(plain.getInputStream().readAllBytes(), ISO_8859_1))
                    .isEqualTo("VALUE kumofsf_m:dankogai 0 5\r\n\u0082\2\1\3\5\r\nEND\r\n");
        }
    }

    @Test
    void plainClientOfRedisSeesFiveBytes() {
        try (TestServer server = TestServer.redis();
                Jedis plain = new Jedis("127.0.0.1", server.port())) {
            storeExample(server);

            assertThat(plain.keys("*")).containsOnly("kumofsf_m:dankogai");
            assertThat(HEX.formatHex(plain.get("kumofsf_m:dankogai".getBytes(UTF_8))))
                    .isEqualTo("82 02 01 03 05");
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void partsAreEscapedJoinedAndRestored(Site site) {
        var items = StoredKeyTest_HTTPItemTable.open(site.mapper());
        List<HTTPItem> rows = items.putAll(List.of(
                new HTTPItem("%:{} +#\r\n\177é😀", -5, new UUID(10, 11), Shelf.TOP),
                new HTTPItem("", Long.MAX_VALUE, new UUID(0, 0), Shelf.BOTTOM)));

        assertThat(site.keys())
                .containsOnly(
                        "http_item:%25%3A%7B}%20+#%0D%0A%7Fé😀:-5:00000000-0000-000a-0000-00000000000b:TOP",
                        "http_item::9223372036854775807:00000000-0000-0000-0000-000000000000:7");
        assertThat(items.scan()).containsExactlyInAnyOrderElementsOf(rows);
    }

    @Test
    void scanPassesOverKeysOfAnotherShapeAndSaysSo() {
        try (Site site = Stores.REDIS.open()) {
            Heard heard = new Heard();
            CounterTable counters = CounterTable.open(
                    site.builder(site.driver()).listener(heard).build());
            counters.put(new Counter("a", 1));
            site.write("c:a:b", new byte[] {1});

            assertThat(counters.scan()).containsExactly(new Counter("a", 1));
            assertThat(heard.warnings).singleElement().asString().contains("passed over 1 keys");
        }
    }

    private static void storeExample(TestServer server) {
        try (Mapper mapper = Mapper.open(server.uri() + "?namespace=kumofs&timeout=60s")) {
            StoredKeyTest_FileMetaTable.open(mapper).put(new FileMeta("dankogai", 1, 5, null));
        }
    }
}
