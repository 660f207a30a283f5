package dev.tsubu.bench.store;

import com.spotify.folsom.MemcacheClient;
import com.spotify.folsom.MemcacheClientBuilder;
import com.spotify.folsom.MemcacheStatus;
import dev.tsubu.bench.Bench;
import dev.tsubu.bench.rows.Samples;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;

/** Folsom on bytes, completing replies on its I/O thread, which saves a hand-over. */
final class FolsomClient implements Client {
    private static final List<String> KEYS = RawRows.keys("f:");

    private final MemcacheClient<byte[]> client;

    FolsomClient(int port) throws Exception {
        this.client = MemcacheClientBuilder.newByteArrayClient()
                .withAddress("127.0.0.1", port)
                .withReplyExecutor(null)
                .connectAscii();
        client.awaitConnected(30, TimeUnit.SECONDS);
    }

    @Override
    public void put(int n) {
        awaitStored(set(n));
    }

    @Override
    public void get(int n) {
        RawRows.check(n, await(client.get(KEYS.get(n))));
    }

    @Override
    public void putAll(int from) {
        Samples.first(Workload.BATCH, i -> set(from + i)).forEach(FolsomClient::awaitStored);
    }

    @Override
    public void getAll(int from) {
        RawRows.checkBatch(from, await(client.get(Workload.batchOf(KEYS, from)))::get);
    }

    @Override
    public void close() {
        client.shutdown();
    }

    private CompletionStage<MemcacheStatus> set(int n) {
        return client.set(KEYS.get(n), RawRows.VALUES.get(n), 0);
    }

    private static void awaitStored(CompletionStage<MemcacheStatus> reply) {
        Bench.check(await(reply) == MemcacheStatus.OK, "Folsom did not store a row");
    }

    private static <T> T await(CompletionStage<T> reply) {
        return reply.toCompletableFuture().join();
    }
}
