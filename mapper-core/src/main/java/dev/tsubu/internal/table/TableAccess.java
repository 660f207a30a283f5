package dev.tsubu.internal.table;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reaches a table's parts from outside its package, so that the class that applications see needs no public method for it. */
public final class TableAccess {
    private static volatile @Nullable Function<Object, TableParts<?, ?>> access;

    private TableAccess() {}

    /** Called once, as the class of tables is initialized. */
    public static void grant(Function<Object, TableParts<?, ?>> partsOfTable) {
        access = partsOfTable;
    }

    public static TableParts<?, ?> partsOf(Object table) {
        return requireNonNull(access).apply(table);
    }
}
