package dev.tsubu.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class TestServerTest {
    @Test
    void killedServerStartsAgainEmptyOnTheSamePort() {
        try (TestServer redis = TestServer.redis()) {
            RedisAdmin.send(redis, "SET a 1");
            redis.kill();
            assertThatThrownBy(() -> RedisAdmin.send(redis, "PING")).hasCauseInstanceOf(ConnectException.class);

            redis.start();

            assertThat(RedisAdmin.send(redis, "DBSIZE")).startsWith(":0\n");
        }
    }

    @Test
    void frozenServerAnswersOnlyOnceThawed() throws IOException {
        try (TestServer redis = TestServer.redis();
                Socket socket = Loopback.connect(redis.port())) {
            redis.freeze();
            socket.getOutputStream().write("PING\r\n".getBytes(UTF_8));
            socket.setSoTimeout(200);
            assertThatThrownBy(() -> socket.getInputStream().read()).isInstanceOf(SocketTimeoutException.class);

            redis.thaw();

            socket.setSoTimeout(30_000);
            assertThat(socket.getInputStream().readNBytes(5)).asString(UTF_8).isEqualTo("+PONG");
        }
    }

    @Test
    void twemproxyReachesMemcached() throws IOException {
        try (TestServer memcached = TestServer.memcached();
                TestServer proxy = TestServer.twemproxy(memcached);
                Socket socket = Loopback.connect(proxy.port())) {
            socket.getOutputStream().write("set a 0 0 1\r\nx\r\n".getBytes(UTF_8));

            assertThat(socket.getInputStream().readNBytes(6)).asString(UTF_8).isEqualTo("STORED");
        }
    }

    @Test
    void failedStartQuotesTheServer() {
        assertThatThrownBy(() -> TestServer.redis("--no-such-option", "1")).hasMessageContaining("no-such-option");
    }

    @Test
    void serverDiesWithAKilledJvm() throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process jvm =
                new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), Owner.class.getName()).start();
        int port = Integer.parseInt(jvm.inputReader(UTF_8).readLine());
        assertThat(Loopback.listens(port)).isTrue();

        jvm.toHandle().destroyForcibly();

        Await.until("the server is gone", () -> !Loopback.listens(port));
    }

    @Test
    void clusterReplicasFollowTheirMasters() {
        try (RedisCluster cluster = RedisCluster.start(3, 1)) {
            assertThat(RedisAdmin.send(cluster.nodes().get(4), "INFO replication"))
                    .contains("master_port:" + cluster.nodes().get(1).port());
        }
    }

    @Test
    void clusterBehindProxiesAnnouncesOnlyTheProxies() {
        try (RedisCluster cluster = RedisCluster.startBehindProxies(3)) {
            for (TestServer node : cluster.nodes()) {
                assertThat(RedisAdmin.send(node, "CLUSTER SLOTS"))
                        .contains(cluster.proxies().stream()
                                .map(proxy -> ":" + proxy.port() + "\n")
                                .toList());
            }
        }
    }

    @Test
    void sentinelsPromoteTheReplica() {
        try (RedisSentinels group = RedisSentinels.start()) {
            group.master().kill();

            RedisAdmin.awaitReply(group.replica(), "INFO replication", "role:master");
        }
    }

    static final class Owner {
        public static void main(String[] args) throws IOException {
            System.out.println(TestServer.memcached().port());
            System.in.readAllBytes();
        }

        private Owner() {}
    }
}
