import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripServer;
import dev.tsubu.drip.DripUnavailableException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/** {@code Host URI COMMAND...} serves a Drip while the command runs, with the server's URI as its last argument. */
public class Host {
    public static void main(String[] args) throws Exception {
        List<String> command = new ArrayList<>(List.of(args).subList(1, args.length));
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        try (Drip drip = Drip.open(args[0]);
                DripServer server = DripServer.start(drip, anyPort, "token")) {
            command.add("drip+http://:token@127.0.0.1:" + server.port() + "?timeout=60s");
            if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
                throw new IllegalStateException("The command failed");
            }
        } catch (DripUnavailableException e) {
            System.out.println(e.getMessage());
        }
    }
}
