package dev.tsubu.it.transaction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.it.Folder;
import dev.tsubu.it.Threads;
import dev.tsubu.testkit.FaultProxy;
import dev.tsubu.testkit.TestServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KilledTransfersTest {
    private static final List<Long> IDS =
            LongStream.range(0, Teller.ACCOUNTS).boxed().toList();
    private static final long TOTAL = 1000L * Teller.ACCOUNTS;

    private final List<Process> started = new ArrayList<>();

    @AfterEach
    void killAll() {
        started.forEach(KilledTransfersTest::kill);
    }

    @Test
    @Tag("slow")
    void twentyKillsOnRedis() {
        try (TestServer redis = TestServer.redis()) {
            transferAndKill("redis://127.0.0.1:", redis.port(), 20, () -> {});
        }
    }

    @Test
    void oneKillOnDrip(@TempDir Path folder) {
        onDrip(folder, 1);
    }

    @Test
    @Tag("slow")
    void twentyKillsOnDrip(@TempDir Path folder) {
        onDrip(folder, 20);
    }

    private void onDrip(Path folder, int kills) {
        int port = TestServer.freePort();
        Supplier<Process> serve = () -> ready(start(ServedDrip.class, folder.toString(), Integer.toString(port)));
        AtomicReference<Process> server = new AtomicReference<>(serve.get());
        transferAndKill("drip+http://:token@127.0.0.1:", port, kills, () -> {
            kill(server.get());
            server.set(serve.get());
        });
    }

    private void transferAndKill(String host, int port, int kills, Runnable crashServer) {
        try (FaultProxy proxy = FaultProxy.to("tcp", port);
                Mapper mapper = Mapper.open(host + port + "?timeout=60s")) {
            AccountTable accounts = AccountTable.open(mapper);
            accounts.putAll(IDS.stream().map(id -> Account.of(id, 1000)).toList());
            proxy.setDelay(Duration.ofMillis(50));
            proxy.failAtRandom(kills, 0.02);
            String faulty = host + proxy.port() + "?timeout=1s";

            AtomicBoolean over = new AtomicBoolean();
            AtomicLong transfersSeen = new AtomicLong();
            CompletableFuture<Boolean> audits = Threads.start(() -> {
                while (!over.get()) {
                    audit(mapper, accounts, transfersSeen);
                    LockSupport.parkNanos(5_000_000);
                }
                return true;
            });
            try {
                // Each teller starts a round before it is killed, so that two are at work.
                Process next = start(Teller.class, faulty, "-1");
                for (int kill = 0; kill < kills && !audits.isDone(); kill++) {
                    Process victim = next;
                    next = start(Teller.class, faulty, Integer.toString(kill));
                    ready(victim);
                    proxy.failNextReply(FaultProxy.Fault.DROP);
                    crashServer.run();
                    assertThat(victim.isAlive()).as("the teller has not failed").isTrue();
                    kill(victim);
                    long seen = transfersSeen.get();
                    Threads.await("an audit sees new transfers", () -> transfersSeen.get() > seen || audits.isDone());
                }
                Threads.await("the replies have been dropped", () -> proxy.faults() >= kills);
                kill(next);
            } finally {
                over.set(true);
            }
            audits.join();

            // A commit that was sent before the last kill may still arrive.
            Threads.await(
                    "the index agrees with the rows",
                    () -> Set.copyOf(accounts.getAll(IDS).values())
                            .equals(Set.copyOf(
                                    accounts.findByBank("bank").stream().toList())));
        }
    }

    private static void audit(Mapper mapper, AccountTable accounts, AtomicLong transfersSeen) {
        try {
            // Two reads, so that only the check at the commit makes them one view.
            List<Account> all = mapper.inTransaction(tx -> {
                tx.get(accounts, 0L);
                return List.copyOf(tx.getAll(accounts, IDS).values());
            });
            assertThat(all.stream().mapToLong(Account::balance).sum()).isEqualTo(TOTAL);
            long transfers = all.stream().mapToLong(Account::transfers).sum();
            assertThat(transfers).isEven().isGreaterThanOrEqualTo(transfersSeen.get());
            transfersSeen.set(transfers);
        } catch (StoreUnavailableException serverIsDown) {
            // The next audit finds it again.
        }
    }

    private Process start(Class<?> main, String first, String second) {
        try {
            Process process = new ProcessBuilder(
                            Folder.JAVA,
                            "-XX:TieredStopAtLevel=1",
                            "-XX:+UseSerialGC",
                            "-cp",
                            System.getProperty("java.class.path"),
                            main.getName(),
                            first,
                            second)
                    .redirectErrorStream(true)
                    .start();
            started.add(process);
            return process;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Process ready(Process process) {
        List<String> output = new ArrayList<>();
        boolean ready = process.inputReader(UTF_8).lines().anyMatch(line -> output.add(line) && line.equals("ready"));
        assertThat(ready).as("a process is ready: %s", output).isTrue();
        return process;
    }

    private static void kill(Process process) {
        process.destroyForcibly().onExit().join();
    }
}
