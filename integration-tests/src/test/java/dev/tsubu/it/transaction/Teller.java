package dev.tsubu.it.transaction;

import dev.tsubu.ConflictException;
import dev.tsubu.Mapper;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.Transaction;
import java.io.IOException;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** A process that transfers between accounts from several threads until it is killed, or its parent ends. */
final class Teller {
    static final int ACCOUNTS = 8;

    private Teller() {}

    public static void main(String[] arguments) throws IOException {
        Mapper mapper = Mapper.open(arguments[0]);
        AccountTable accounts = AccountTable.open(mapper);
        AtomicInteger done = new AtomicInteger();
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            System.err.println(failure);
            System.exit(1);
        });
        for (int thread = 0; thread < 3; thread++) {
            Random random = new Random(Long.parseLong(arguments[1]) * 3 + thread);
            new Thread(() -> {
                        while (true) {
                            if (tryTransfer(mapper, accounts, random) && done.incrementAndGet() == 10) {
                                System.out.println("ready");
                            }
                            // It leaves gaps in which a reader of all accounts can finish.
                            LockSupport.parkNanos(random.nextInt(10_000_000));
                        }
                    })
                    .start();
        }
        System.in.read();
        System.exit(1);
    }

    static void transfer(Transaction tx, AccountTable accounts, long from, long to, long amount) {
        tx.update(accounts, from, account -> account.plus(-amount));
        tx.update(accounts, to, account -> account.plus(amount));
    }

    private static boolean tryTransfer(Mapper mapper, AccountTable accounts, Random random) {
        try {
            mapper.useTransaction(tx ->
                    transfer(tx, accounts, random.nextInt(ACCOUNTS), random.nextInt(ACCOUNTS), 1 + random.nextInt(99)));
            return true;
        } catch (StoreUnavailableException | OutcomeUnknownException | ConflictException expected) {
            return false;
        }
    }
}
