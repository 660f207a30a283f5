package dev.tsubu.bench.store;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Comparison;
import dev.tsubu.bench.Measure;
import dev.tsubu.bench.Unit;
import dev.tsubu.bench.rows.Samples;
import dev.tsubu.bench.rows.User;
import java.util.List;

/** The calls that clients are compared on. */
public enum Workload {
    PUT("put"),
    GET("get"),
    PUT_ALL("put 100 keys"),
    GET_ALL("get 100 keys");

    /** The keys in a bulk call. */
    public static final int BATCH = 100;

    /** The rows of shape USER that are written and read. */
    public static final List<User> USERS = Samples.first(Samples.COUNT, Samples::user);

    /** Their keys. */
    public static final List<Long> IDS = USERS.stream().map(User::id).toList();

    private final String title;

    Workload(String title) {
        this.title = title;
    }

    /** Stores every row through each client, and reads it back. */
    public static void fill(Client... clients) throws Exception {
        for (Client client : clients) {
            for (int from = 0; from < Samples.COUNT; from += BATCH) {
                client.putAll(Math.min(from, Samples.COUNT - BATCH));
            }
            client.put(0);
            client.getAll(0);
        }
    }

    /** Returns the part of a list that a bulk call takes. */
    public static <T> List<T> batchOf(List<T> all, int from) {
        return all.subList(from, from + BATCH);
    }

    /** Begins a comparison of this call with Tsubu as the subject. */
    public Comparison compare(Bench bench, int threads, Client tsubu) {
        String work = title + (threads == 1 ? "" : ", " + threads + " threads");
        return bench.compare(work, Unit.PER_SECOND, "Tsubu", load(bench, threads, tsubu));
    }

    /** Returns a measure of this call through a client. */
    public Measure load(Bench bench, int threads, Client client) {
        int starts = Samples.COUNT - BATCH + 1;
        return bench.load(
                threads,
                switch (this) {
                    case PUT -> n -> client.put(n % Samples.COUNT);
                    case GET -> n -> client.get(n % Samples.COUNT);
                    case PUT_ALL -> n -> client.putAll(n % starts);
                    case GET_ALL -> n -> client.getAll(n % starts);
                });
    }

    boolean isBulk() {
        return this == PUT_ALL || this == GET_ALL;
    }
}
