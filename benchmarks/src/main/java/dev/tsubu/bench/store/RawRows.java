package dev.tsubu.bench.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.rows.UserTable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The sample rows as a raw client gets them: keys and values made beforehand, so that it pays for no codec. */
final class RawRows {
    static final List<byte[]> VALUES =
            Workload.USERS.stream().map(UserTable.SCHEMA::encode).toList();

    private RawRows() {}

    /** Returns a client's own keys, so that it reads only what it wrote. */
    static List<String> keys(String prefix) {
        return Workload.IDS.stream().map(id -> prefix + id).toList();
    }

    static byte[][] keyBytes(String prefix) {
        return keys(prefix).stream().map(key -> key.getBytes(UTF_8)).toArray(byte[][]::new);
    }

    static void check(int n, @Nullable Object value) {
        Bench.check(Arrays.equals(VALUES.get(n), (byte[]) value), "a raw client read another row");
    }

    static void checkBatch(int from, IntFunction<@Nullable Object> valueAt) {
        for (int i = 0; i < Workload.BATCH; i++) {
            check(from + i, valueAt.apply(i));
        }
    }
}
