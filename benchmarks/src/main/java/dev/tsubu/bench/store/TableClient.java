package dev.tsubu.bench.store;

import dev.tsubu.Mapper;
import dev.tsubu.bench.Bench;
import dev.tsubu.bench.rows.User;
import dev.tsubu.bench.rows.UserTable;

/** Tsubu with its default options: records in, records out. */
public final class TableClient implements Client {
    private final Mapper mapper;
    private final UserTable users;

    public TableClient(String uri) {
        this.mapper = Mapper.open(uri);
        this.users = UserTable.open(mapper);
    }

    @Override
    public void put(int n) {
        users.put(Workload.USERS.get(n));
    }

    @Override
    public void get(int n) {
        Bench.check(
                users.get(Workload.IDS.get(n)).orElseThrow().equals(Workload.USERS.get(n)), "Tsubu read another row");
    }

    @Override
    public void putAll(int from) {
        users.putAll(Workload.batchOf(Workload.USERS, from));
    }

    @Override
    public void getAll(int from) {
        int n = from;
        for (User user : users.getAll(Workload.batchOf(Workload.IDS, from)).values()) {
            Bench.check(user.equals(Workload.USERS.get(n++)), "Tsubu read another row");
        }
        Bench.check(n == from + Workload.BATCH, "Tsubu missed a row");
    }

    @Override
    public void close() {
        mapper.close();
    }
}
