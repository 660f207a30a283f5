package dev.tsubu.it.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.it.Folder;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import java.io.BufferedReader;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KilledWriterTest {
    @ParameterizedTest
    @EnumSource(names = {"REDIS", "CLUSTER", "DRIP"})
    void twoKillsLeaveNoDamage(Stores store) throws Exception {
        killAndCheck(store, 2);
    }

    @ParameterizedTest
    @EnumSource(names = {"REDIS", "CLUSTER", "DRIP", "DRIP_HTTP", "DRIP_REDIS"})
    @Tag("slow")
    void twentyKillsLeaveNoDamage(Stores store) throws Exception {
        killAndCheck(store, 20);
    }

    private static void killAndCheck(Stores store, int kills) throws Exception {
        String address = store.uri();
        String namespace = "killed" + kills + "/";
        Random random = new Random(kills);
        int rowsSeen = 0;
        for (int kill = 0; kill < kills; kill++) {
            killWhileWriting(address + "&timeout=60s&namespace=" + namespace, kill, random.nextInt(100));
            try (Site site = store.open(address, namespace)) {
                rowsSeen += check(UserTable.open(site.mapper()));
            }
        }
        assertThat(rowsSeen).isGreaterThan(kills);

        try (Site site = store.open(address, namespace)) {
            UserTable users = UserTable.open(site.mapper());
            users.deleteAll(LongStream.range(0, KilledWriter.ROWS).boxed().toList());
            // No value is stuck with a writer that died.
            users.putAll(User.many(2 * KilledWriter.ROWS));
            users.deleteAll(users.scan().map(User::id).toList());
            users.sweepIndexes();
            assertThat(site.keys()).containsOnly("u#meta");
        }
    }

    private static void killWhileWriting(String uri, int seed, int afterMillis) throws Exception {
        Process writer = new ProcessBuilder(
                        Folder.JAVA,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        KilledWriter.class.getName(),
                        uri,
                        Integer.toString(seed))
                .redirectErrorStream(true)
                .start();
        try (BufferedReader output = writer.inputReader(UTF_8)) {
            assertThat(output.readLine()).isEqualTo("writing");
            Thread.sleep(afterMillis);
        } finally {
            writer.destroyForcibly().waitFor();
        }
    }

    private static int check(UserTable users) {
        List<User> rows = users.scan().distinct().toList();
        assertThat(rows)
                .allSatisfy(row -> assertThat(users.findByEmail(row.email())).contains(row));
        assertThat(Stream.of("org0", "org1", "org2").flatMap(org -> users.findByOrg(org).stream()))
                .containsExactlyInAnyOrderElementsOf(rows);
        return rows.size();
    }
}
