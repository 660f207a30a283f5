package dev.tsubu.bench.store;

import dev.tsubu.bench.Bench;
import dev.tsubu.bench.rows.User;
import dev.tsubu.bench.spring.Repositories;
import java.util.List;
import org.springframework.context.ConfigurableApplicationContext;

/** A Spring Data repository: records in, records out. */
final class RepositoryClient implements Client {
    private final ConfigurableApplicationContext spring;
    private final Repositories.Users users;

    RepositoryClient(int port) {
        spring = Repositories.start(port);
        users = spring.getBean(Repositories.Users.class);
    }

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

    @Override
    public void close() {
        spring.close();
    }
}
