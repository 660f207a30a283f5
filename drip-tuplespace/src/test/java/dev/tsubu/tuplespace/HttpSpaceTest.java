package dev.tsubu.tuplespace;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

class HttpSpaceTest extends RemoteSpaceRules {
    @TempDir
    Path directory;

    private Drip served;
    private DripServer server;

    @Override
    Drip openDrip() {
        served = Drip.open("drip:" + directory + "?sync=os");
        server = DripServer.start(served, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), "test-token");
        return super.openDrip();
    }

    @AfterEach
    void stopServer() {
        server.close();
        served.close();
    }

    @Override
    int serverPort() {
        return server.port();
    }

    @Override
    String uri(int port) {
        return "drip+http://:test-token@127.0.0.1:" + port + "?timeout=30s";
    }
}
