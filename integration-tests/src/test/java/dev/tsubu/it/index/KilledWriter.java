package dev.tsubu.it.index;

import dev.tsubu.Mapper;
import dev.tsubu.UniqueViolationException;
import java.io.IOException;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** A process that rewrites indexed rows from several threads until it is killed, or its parent ends. */
final class KilledWriter {
    static final int ROWS = 30;

    private KilledWriter() {}

    public static void main(String[] arguments) throws IOException {
        UserTable users = UserTable.open(Mapper.open(arguments[0]));
        AtomicInteger writes = new AtomicInteger();
        for (int thread = 0; thread < 4; thread++) {
            Random random = new Random(Long.parseLong(arguments[1]) * 4 + thread);
            new Thread(() -> {
                        while (true) {
                            write(users, random);
                            if (writes.incrementAndGet() == 60) {
                                System.out.println("writing");
                            }
                        }
                    })
                    .start();
        }
        System.in.read();
        System.exit(1);
    }

    private static void write(UserTable users, Random random) {
        long id = random.nextInt(ROWS);
        try {
            if (random.nextInt(4) == 0) {
                users.delete(id);
            } else {
                users.put(new User(
                        id, "user" + random.nextInt(2 * ROWS), "org" + random.nextInt(3), random.nextInt(9), 0));
            }
        } catch (UniqueViolationException taken) {
            // Another row has that address.
        }
    }
}
