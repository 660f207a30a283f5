package dev.tsubu.bench.store;

/** One contender's way to store and read the sample rows. Thread-safe; a read throws unless it gets the right rows. */
public interface Client extends AutoCloseable {
    void put(int n) throws Exception;

    void get(int n) throws Exception;

    /** Writes the {@link Workload#BATCH} rows that start at {@code from}. */
    void putAll(int from) throws Exception;

    /** Reads the {@link Workload#BATCH} rows that start at {@code from}. */
    void getAll(int from) throws Exception;

    @Override
    void close();
}
