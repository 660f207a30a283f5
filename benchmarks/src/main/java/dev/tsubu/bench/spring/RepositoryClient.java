package dev.tsubu.bench.spring;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.rows.User;
import dev.tsubu.bench.store.Client;
import dev.tsubu.bench.store.Workload;
import java.util.List;

/** A Spring Data repository: records in, records out. */
record RepositoryClient(Repositories.Users users) implements Client {
    @Override
    public void put(int n) {
        users.save(Workload.USERS.get(n));
    }

    @Override
    public void get(int n) {
        Bench.check(
                users.findById(Workload.IDS.get(n)).orElseThrow().equals(Workload.USERS.get(n)),
                "Spring read another row");
    }

    @Override
    public void putAll(int from) {
        users.saveAll(Workload.batchOf(Workload.USERS, from));
    }

    @Override
    public void getAll(int from) {
        List<User> found = users.findAllById(Workload.batchOf(Workload.IDS, from));
        Bench.check(found.equals(Workload.batchOf(Workload.USERS, from)), "Spring read other rows");
    }
}
