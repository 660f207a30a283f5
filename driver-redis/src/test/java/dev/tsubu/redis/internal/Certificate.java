package dev.tsubu.redis.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A self-signed certificate for one address or name alone, which serves servers and clients alike. */
final class Certificate {
    private static final String PASSWORD = "changeit";

    private final Path directory;
    private final SSLContext context = SSLContext.getInstance("TLS");

    /** Makes one for {@code ip:127.0.0.1} or {@code dns:localhost}. */
    Certificate(Path directory, String subject) throws IOException, GeneralSecurityException, InterruptedException {
        this.directory = directory;
        Path keytool = Path.of(System.getProperty("java.home"), "bin", "keytool");
        List<String> command = new ArrayList<>(List.of(keytool.toString()));
        command.addAll(List.of(("-genkeypair -alias it -keyalg EC -dname CN=test -ext SAN=" + subject
                        + " -J-XX:TieredStopAtLevel=1 -storetype JKS -keystore store.jks -storepass " + PASSWORD
                        + " -keypass " + PASSWORD)
                .split(" ")));
        Process process =
                new ProcessBuilder(command).directory(directory.toFile()).start();
        assertThat(process.waitFor()).as("exit code of keytool").isZero();

        KeyStore store = KeyStore.getInstance(directory.resolve("store.jks").toFile(), PASSWORD.toCharArray());
        savePem("cert.pem", "CERTIFICATE", store.getCertificate("it").getEncoded());
        savePem(
                "key.pem",
                "PRIVATE KEY",
                store.getKey("it", PASSWORD.toCharArray()).getEncoded());
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, PASSWORD.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    }

    SSLContext context() {
        return context;
    }

    /** Starts a server that also speaks TLS, on {@code tlsPort}, and demands this certificate of its clients. */
    TestServer redis(int tlsPort, String flags) {
        String cert = directory.resolve("cert.pem").toString();
        String key = directory.resolve("key.pem").toString();
        return TestServer.redis(Stream.concat(
                        Stream.of("--tls-cert-file", cert, "--tls-ca-cert-file", cert, "--tls-key-file", key),
                        Stream.of(("--tls-port " + tlsPort + " " + flags).split(" ")))
                .toArray(String[]::new));
    }

    private void savePem(String file, String label, byte[] content) throws IOException {
        String body = Base64.getMimeEncoder().encodeToString(content);
        Files.writeString(
                directory.resolve(file), "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n");
    }
}
