package dev.tsubu.it.transaction;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** A process that serves a Drip on loopback until it is killed, or its parent ends. */
final class ServedDrip {
    private ServedDrip() {}

    public static void main(String[] arguments) throws IOException {
        DripServer.start(
                Drip.open("drip:" + arguments[0] + "?sync=os"),
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[1])),
                "token");
        System.out.println("ready");
        System.in.read();
        System.exit(1);
    }
}
