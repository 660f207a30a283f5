package dev.tsubu.bench.store;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Load;
import dev.tsubu.bench.Measure;
import dev.tsubu.bench.rows.Samples;
import dev.tsubu.bench.rows.User;
import java.util.List;

/** The calls that clients are compared on. */
public enum Workload {
    PUT("put"),
    GET("get"),
    PUT_ALL("put 100 keys"),
    GET_ALL("get 100 keys");

    /** The calls on one row. */
    public static final List<Workload> SINGLE = List.of(PUT, GET);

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

    /** Stores every row through a client, and reads some back. */
    public static void fill(Client client) throws Exception {
        for (int from = 0; from < Samples.COUNT; from += BATCH) {
            client.putAll(Math.min(from, Samples.COUNT - BATCH));
        }
        client.put(0);
        client.getAll(0);
    }

    /** Returns the part of a list that a bulk call takes. */
    public static <T> List<T> batchOf(List<T> all, int from) {
        return all.subList(from, from + BATCH);
    }

    /** Returns the name of the work in which that many threads make this call. */
    public String on(int threads) {
        return nameOf(title, threads);
    }

    /** Returns the name of any work that is done by that many threads. */
    public static String nameOf(String title, int threads) {
        return title + (threads == 1 ? "" : ", " + threads + " threads");
    }

    /** Returns a measure of this call through a client. */
    public Measure load(Bench bench, int threads, Client client) {
        return bench.load(threads, through(client));
    }

    /** Returns this call through a client. */
    public Load.Call through(Client client) {
        int starts = Samples.COUNT - BATCH + 1;
        return switch (this) {
            case PUT -> n -> client.put(n % Samples.COUNT);
            case GET -> n -> client.get(n % Samples.COUNT);
            case PUT_ALL -> n -> client.putAll(n % starts);
            case GET_ALL -> n -> client.getAll(n % starts);
        };
    }
}
