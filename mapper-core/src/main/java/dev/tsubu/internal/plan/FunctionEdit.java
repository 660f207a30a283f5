package dev.tsubu.internal.plan;

import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The edit that asks the user's function what a row should become. For one thread. */
public final class FunctionEdit<K, R> implements Intent.Edit<K, R> {
    private final Rows<K, R> rows;
    private final Drafts<K, R> drafts;
    private final RowKey<K> key;
    private final UnaryOperator<Optional<R>> change;
    private final boolean onlyCreates;
    private final Call call;
    private @Nullable R result;

    /** With {@code onlyCreates}, a row that is present stays as it is, and the function is not asked. */
    public FunctionEdit(
            Rows<K, R> rows,
            Drafts<K, R> drafts,
            RowKey<K> key,
            UnaryOperator<Optional<R>> change,
            boolean onlyCreates,
            Call call) {
        this.rows = rows;
        this.drafts = drafts;
        this.key = key;
        this.change = change;
        this.onlyCreates = onlyCreates;
        this.call = call;
    }

    /** Returns what a user's function returned, or refuses null. */
    public static <T> T returned(@Nullable T result) {
        return Objects.requireNonNull(result, "The function returned null. No row was changed");
    }

    @Override
    public Draft apply(@Nullable StoredRow<K, R> stored) {
        R before = stored == null ? null : stored.decode();
        if (before != null && onlyCreates) {
            result = before;
            return Draft.KEEP;
        }
        // Both are taken before the function runs, which may edit the row in place.
        byte[] encoded = before == null ? null : rows.encode(before);
        K keyBefore = before == null ? null : rows.codec().keyOf(before);
        R after = call.offTheClock(() -> change.apply(Optional.ofNullable(before)))
                .orElse(null);
        result = after;
        if (after == null) {
            return stored == null ? Draft.KEEP : Draft.REMOVE;
        }
        requireSameKey(keyBefore, after);
        byte[] changed = rows.encodeToStore(after);
        if (!onlyCreates) {
            drafts.requireCurrent(key, encoded, changed, call);
        }
        Draft draft =
                stored == null || encoded == null ? drafts.create(changed) : drafts.change(stored, encoded, changed);
        if (draft instanceof Draft.Remove && !onlyCreates) {
            // Its @ExpiresAt has passed.
            result = null;
        }
        return draft;
    }

    /** Returns the row that the last attempt came to, with the version that the function gave it. */
    public Optional<R> result() {
        return Optional.ofNullable(result);
    }

    // The stored key columns can differ from the key that was asked for, in a row that another program wrote.
    private void requireSameKey(@Nullable K before, R after) {
        K returned = rows.codec().keyOf(after);
        if (!returned.equals(key.key()) && !returned.equals(before)) {
            throw new IllegalArgumentException(
                    call.message("the function returned a row with another key. No row was changed"));
        }
    }
}
