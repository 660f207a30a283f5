package dev.tsubu.drip.remote;

import static dev.tsubu.drip.support.Entries.bytes;
import static dev.tsubu.drip.support.Entries.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.Entry;
import dev.tsubu.drip.support.Background;
import dev.tsubu.drip.support.Program;
import dev.tsubu.drip.support.Served;
import dev.tsubu.testkit.TestServer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Collections;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reaches each kind of server through a TLS front, whose certificate is for 127.0.0.1 alone. */
class TlsTest {
    private static final String PASSWORD = "changeit";

    private static SSLContext original;

    @BeforeAll
    static void trustANewCertificate(@TempDir Path directory) throws Exception {
        Path file = directory.resolve("front.p12");
        ProcessBuilder keytool =
                new ProcessBuilder(Program.jdk("keytool"), "-genkeypair", "-keystore", file.toString());
        Collections.addAll(
                keytool.command(),
                "-keyalg",
                "EC",
                "-dname",
                "CN=front",
                "-ext",
                "SAN=ip:127.0.0.1",
                "-storepass",
                PASSWORD);
        Program.output(keytool);

        KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        keys.init(store, PASSWORD.toCharArray());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        original = SSLContext.getDefault();
        SSLContext.setDefault(context);
    }

    @AfterAll
    static void restoreTrust() {
        SSLContext.setDefault(original);
    }

    @Test
    void httpsWorksUnderTheCertifiedNameOnly(@TempDir Path directory) throws Exception {
        try (Served served = new Served(directory)) {
            assertWorksUnderTheCertifiedNameOnly("drip+https://:" + Served.TOKEN + "@", served.port());
        }
    }

    @Test
    void redissWorksUnderTheCertifiedNameOnly() throws Exception {
        try (TestServer redis = TestServer.redis()) {
            assertWorksUnderTheCertifiedNameOnly("drip+rediss://", redis.port());
        }
    }

    @Test
    void redissTakesAnSslContextInPlaceOfTheDefault(@TempDir Path directory) throws Exception {
        SSLContext trusting = SSLContext.getDefault();
        try (TestServer redis = TestServer.redis();
                ServerSocket front = front(redis.port())) {
            String uri = "drip+rediss://127.0.0.1:" + front.getLocalPort() + "?timeout=60s";
            SSLContext.setDefault(original);
            try (Drip given = Drip.open(uri, trusting);
                    Drip untrusting = Drip.open(uri)) {
                assertThat(given.write(bytes("v"))).isEqualTo(given.lastKey());
                assertThatThrownBy(untrusting::lastKey).hasMessageContaining("certification path");
            }
            assertThatThrownBy(() -> Drip.open(uri.replace("rediss", "redis"), trusting))
                    .hasMessageContaining("needs the scheme drip+rediss://");
            assertThatThrownBy(() -> Drip.open("drip:" + directory, trusting)).hasMessageContaining("on Redis");
        } finally {
            SSLContext.setDefault(trusting);
        }
    }

    private static void assertWorksUnderTheCertifiedNameOnly(String prefix, int port) throws Exception {
        try (ServerSocket front = front(port);
                Drip drip = Drip.open(prefix + "127.0.0.1:" + front.getLocalPort() + "?timeout=60s");
                Drip misnamed = Drip.open(prefix + "localhost:" + front.getLocalPort() + "?timeout=60s")) {
            assertThatThrownBy(() -> misnamed.write(bytes("never")))
                    .isInstanceOf(DripUnavailableException.class)
                    .hasMessageContaining("localhost found");

            Background<List<Entry>> reader = Background.blocked(() -> drip.read(0, 9));
            drip.write(bytes("v"));
            assertThat(texts(reader.result())).containsExactly("v");
        }
    }

    private static ServerSocket front(int port) throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        ServerSocket front = SSLContext.getDefault().getServerSocketFactory().createServerSocket(0, 50, loopback);
        Background.start(() -> {
            while (true) {
                Socket client = front.accept();
                Socket server = new Socket(loopback, port);
                relay(client, server);
                relay(server, client);
            }
        });
        return front;
    }

    private static void relay(Socket from, Socket to) {
        Background.start(() -> {
            try (from;
                    to) {
                return from.getInputStream().transferTo(to.getOutputStream());
            }
        });
    }
}
