package dev.tsubu.spi;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a sorted set or map that would come back in another order. Thread-safe; a codec has one for each column.
 *
 * <p>A comparator is not stored. It comes back only if a field's initializer or a constructor supplies it, and the one
 * way to know that is to read what was just written.
 */
public final class SortOrder {
    private static final Comparator<?> NATURAL = Comparator.<String>naturalOrder();

    private final String column;
    private volatile @Nullable Comparator<?> seenToComeBack;

    /** Creates the check of a column, whose name is for messages. */
    public SortOrder(String column) {
        this.column = column;
    }

    /**
     * Returns a collection or map that is inside another, where nothing can supply a comparator.
     *
     * @throws IllegalArgumentException if it has one
     */
    public static <T> T natural(T values, String column) {
        if (of(values) != null) {
            throw new IllegalArgumentException("Cannot encode " + column + ": a set or map inside it has a comparator,"
                    + " which would not come back. Copy that one into a LinkedHashSet or LinkedHashMap");
        }
        return values;
    }

    /** Returns whether {@code values} is sorted in an order that has not been seen to come back. */
    public boolean isInDoubt(@Nullable Object values) {
        return isSorted(values) && !orNatural(values).equals(seenToComeBack);
    }

    /**
     * Compares the order of a sorted set or map with that of what it reads back as.
     *
     * @throws IllegalArgumentException if they differ
     */
    public void check(Object values, Supplier<@Nullable Object> readBack) {
        Comparator<?> written = orNatural(values);
        Comparator<?> read;
        try {
            read = orNatural(readBack.get());
        } catch (RuntimeException e) {
            throw refusal(e);
        }
        if (written.equals(read)) {
            seenToComeBack = written;
        } else if (written.getClass() != read.getClass() || !isSortedBy(read, values)) {
            // Comparator.comparing() makes a new one for each instance, and no two are equal.
            throw refusal(null);
        }
    }

    /** Returns the comparator of a sorted set or map, or of a view of one; null if it has the natural order or is not sorted. */
    static @Nullable Comparator<?> of(@Nullable Object values) {
        Comparator<?> order = values instanceof SortedSet<?> set
                ? set.comparator()
                : values instanceof SortedMap<?, ?> map ? map.comparator() : behind(values);
        return NATURAL.equals(order) ? null : order;
    }

    /** A view, such as {@code Collections.unmodifiableMap} gives, shows its comparator only through its spliterator. */
    private static @Nullable Comparator<?> behind(@Nullable Object values) {
        if (values instanceof HashMap || values instanceof HashSet) {
            return null;
        }
        Spliterator<?> elements = values instanceof Map<?, ?> map
                ? map.keySet().spliterator()
                : values instanceof Collection<?> collection ? collection.spliterator() : null;
        return elements != null && elements.hasCharacteristics(Spliterator.SORTED) ? elements.getComparator() : null;
    }

    /** Returns whether it is a sorted set or map, or a view that hides a comparator. */
    static boolean isSorted(@Nullable Object values) {
        return values instanceof SortedSet || values instanceof SortedMap || of(values) != null;
    }

    private static Comparator<?> orNatural(@Nullable Object values) {
        return Objects.requireNonNullElse(of(values), NATURAL);
    }

    @SuppressWarnings("unchecked") // It came from a field that holds these elements.
    private static boolean isSortedBy(Comparator<?> order, Object values) {
        Iterator<?> elements = (values instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) values).iterator();
        Object previous = elements.hasNext() ? elements.next() : null;
        while (elements.hasNext()) {
            Object next = elements.next();
            if (((Comparator<@Nullable Object>) order).compare(previous, next) >= 0) {
                return false;
            }
            previous = next;
        }
        return true;
    }

    private IllegalArgumentException refusal(@Nullable Throwable cause) {
        return new IllegalArgumentException(
                "Cannot encode " + column + ": its comparator is not stored, and would not come back. Have the field's"
                        + " initializer or the constructor supply that comparator, or copy the contents into a"
                        + " collection that is sorted as the field is, or not at all",
                cause);
    }
}
