package dev.tsubu.internal.transaction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tsubu.ConflictException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.internal.commit.CommitResult;
import dev.tsubu.internal.store.Backoff;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Settings;
import dev.tsubu.internal.store.Store;
import dev.tsubu.internal.table.Nesting;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Driver;
import java.util.List;
import java.util.function.Consumer;

/** Runs a transaction's function, and again for as long as the rows that it read have changed before its commit. */
public final class TransactionLoop {
    private final String storeName;
    private final Store store;
    private final byte[] namespace;

    public TransactionLoop(Driver driver, Settings settings) {
        this.storeName = driver.name();
        this.store = new Store("", driver, settings);
        this.namespace = settings.namespace().getBytes(UTF_8);
    }

    /** Returns once a run has committed, which is always the last one. */
    public void run(Consumer<Workspace> function) {
        Nesting.refuseInAnyFunction("inTransaction or useTransaction");
        store.events().call("transaction", null, call -> {
            if (!store.isAtomic(namespace)) {
                throw refusal();
            }
            Backoff backoff = store.backoff(call);
            CommitResult result = attempt(function, new Workspace(store, call, true));
            while (!isApplied(result)) {
                if (!backoff.pause()) {
                    throw outOfTime(result, call);
                }
                store.events().transactionRetry();
                result = attempt(function, new Workspace(store, call, false));
            }
            return true;
        });
    }

    private CommitResult attempt(Consumer<Workspace> function, Workspace workspace) {
        try {
            workspace.run(function);
        } catch (Throwable thrown) {
            if (thrown instanceof StoreUnavailableException) {
                // It says nothing of the rows, and a check would only wait for the store again.
                throw thrown;
            }
            // Rows that were read at different times can make a sound function fail in any way.
            CommitResult check = workspace.checkReads();
            if (isApplied(check)) {
                throw thrown;
            }
            return check;
        }
        return workspace.commit();
    }

    /** Returns false if the function must run again, and throws if that would not help. */
    private boolean isApplied(CommitResult result) {
        return switch (result.status()) {
            case APPLIED, NOTHING_TO_DELETE -> true;
            case LOST, BLOCKED, NOT_NOW -> false;
            case REFUSED, FAILED -> throw requireNonNull(result.failure());
            case NOT_HERE -> throw refusal();
        };
    }

    private UnsupportedByStoreException refusal() {
        return new UnsupportedByStoreException("Cannot use a transaction: "
                + (store.features().can(List.of(Capability.ATOMIC_COMMIT))
                        ? storeName + " cannot change the keys of this namespace together. A cluster needs a namespace"
                                + " with a hash tag, as in namespace={shop}/, and a Drip server must be 0.2 or later"
                        : "the " + storeName + " driver does not support ATOMIC_COMMIT; use Redis or Drip"));
    }

    private static RuntimeException outOfTime(CommitResult last, Call call) {
        return last.status() == CommitResult.Status.NOT_NOW
                ? new StoreUnavailableException(call.message(
                        "until the deadline, the store was moving these rows to another server. No row was changed"))
                : new ConflictException(
                        call.message("other writers won every race until the deadline. No row was changed"));
    }
}
