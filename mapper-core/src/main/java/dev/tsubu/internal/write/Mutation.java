package dev.tsubu.internal.write;

import dev.tsubu.MapperException;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.Write;
import org.jspecify.annotations.Nullable;

/** One key's way through the {@link Rewriter}, and what came of it. For one thread. */
public final class Mutation<K, R> {
    /** Decides what a key should hold. It runs once for each attempt. */
    @FunctionalInterface
    public interface Edit<K, R> {
        Draft apply(@Nullable StoredRow<K, R> stored);
    }

    /** What the next attempt knows of the key. */
    enum Knowledge {
        /** Nothing, and it needs nothing unless the table has indexes. */
        NOT_NEEDED,
        /** It guesses that the key is absent, which saves a read. */
        GUESSED,
        /** The key must be read first. */
        MISSING,
        /** The base is what a read found. */
        READ
    }

    private final RowKey<K> key;
    private final Edit<K, R> edit;
    private final boolean retries;
    Knowledge knowledge;

    @Nullable
    Item base;

    /** The whole of it on a table without indexes, where that is known in advance: it then needs no {@link Round}. */
    @Nullable
    Write plain;

    /** How often another row's claim has stood in the way. */
    int obstructions;

    private boolean settled;
    private boolean applied;
    private @Nullable Write written;
    private @Nullable MapperException failure;

    private Mutation(RowKey<K> key, Edit<K, R> edit, Knowledge knowledge, @Nullable Item base, boolean retries) {
        this.key = key;
        this.edit = edit;
        this.knowledge = knowledge;
        this.base = base;
        this.retries = retries;
    }

    /** A write that does not depend on what is stored. */
    public static <K, R> Mutation<K, R> blind(RowKey<K> key, Edit<K, R> edit) {
        return new Mutation<>(key, edit, Knowledge.NOT_NEEDED, null, true);
    }

    /** A write that reads the key only if it turns out to be taken. */
    public static <K, R> Mutation<K, R> expectingAbsent(RowKey<K> key, Edit<K, R> edit) {
        return new Mutation<>(key, edit, Knowledge.GUESSED, null, true);
    }

    /** A read-modify-write. */
    public static <K, R> Mutation<K, R> reading(RowKey<K> key, Edit<K, R> edit) {
        return new Mutation<>(key, edit, Knowledge.MISSING, null, true);
    }

    /** A read-modify-write whose first read has been made. */
    public static <K, R> Mutation<K, R> basedOn(RowKey<K> key, Item base, Edit<K, R> edit) {
        return new Mutation<>(key, edit, Knowledge.READ, base, true);
    }

    /** A write that is given up if the key no longer holds {@code base}. */
    public static <K, R> Mutation<K, R> onlyOver(RowKey<K> key, Item base, Edit<K, R> edit) {
        return new Mutation<>(key, edit, Knowledge.READ, base, false);
    }

    public RowKey<K> key() {
        return key;
    }

    /** Returns whether it has succeeded or failed. One that was never tried has done neither. */
    public boolean isSettled() {
        return settled;
    }

    /** Returns whether it stored a row or removed one. */
    public boolean applied() {
        return applied;
    }

    /** Returns the write that was committed, if there was one. */
    public @Nullable Write written() {
        return written;
    }

    public @Nullable MapperException failure() {
        return failure;
    }

    Draft draft(@Nullable StoredRow<K, R> stored) {
        return edit.apply(stored);
    }

    void succeed(@Nullable Write write, boolean changedRow) {
        settled = true;
        written = write;
        applied = changedRow;
    }

    void fail(MapperException cause) {
        settled = true;
        failure = cause;
    }

    /** Notes that this attempt came to nothing, so that the next starts from a read. */
    void lose() {
        settled = !retries;
        knowledge = Knowledge.MISSING;
    }
}
