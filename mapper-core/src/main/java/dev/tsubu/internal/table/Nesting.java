package dev.tsubu.internal.table;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Knows whether a thread is inside a function that may run again, and refuses the writes that it would repeat. */
public final class Nesting {
    /** What a function belongs to. */
    public enum Owner {
        UPDATE,
        TRANSACTION
    }

    // Shared by all mappers: a write to another store would be repeated too.
    private static final ThreadLocal<@Nullable Owner> INSIDE = new ThreadLocal<>();

    private Nesting() {}

    /** Runs a function. With no owner, it may do all that it could outside any other. */
    public static <T> T run(@Nullable Owner owner, Supplier<T> function) {
        Owner outer = INSIDE.get();
        INSIDE.set(owner);
        try {
            return function.get();
        } finally {
            INSIDE.set(outer);
        }
    }

    /** Refuses an update, a compute or a transaction inside the function of another. */
    public static void refuseInAnyFunction(String operation) {
        if (INSIDE.get() == Owner.UPDATE) {
            throw new IllegalStateException("Cannot call " + operation + " inside the function of an update or a"
                    + " compute: that function may run again, and would repeat it. To change several rows together,"
                    + " use one Mapper.inTransaction; or make this call after the update has returned");
        }
        refuseInTransaction(operation);
    }

    /** Refuses a write that bypasses the thread's transaction. */
    static void refuseInTransaction(String operation) {
        if (INSIDE.get() == Owner.TRANSACTION) {
            throw new IllegalStateException("Cannot call " + operation + " inside the function of a transaction: it"
                    + " would be no part of it, and would be repeated if the function ran again. Write through the"
                    + " function's Transaction, as in tx.put(table, row); or make this call after it has returned");
        }
    }
}
