package dev.tsubu.spi;

import dev.tsubu.CorruptRowException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What generated code needs to put a collection, map or array into a field of a class. An {@code initial} is what the
 * class itself put there, and {@code values} is what was stored.
 */
public final class Containers {
    private Containers() {}

    /** Returns a shallow copy for a constructor, which may alter it. It fits any field that {@code values} fits. */
    @SuppressWarnings({"unchecked", "JdkObsolete"}) // Each copy is of its original's family.
    public static <T extends @Nullable Object> T copy(T values) {
        if (values instanceof EnumSet<?> set) {
            return (T) set.clone();
        } else if (values instanceof SortedSet<?> set) {
            return (T) new TreeSet<>(set);
        } else if (values instanceof Set<?> set) {
            return (T) new LinkedHashSet<>(set);
        } else if (values instanceof LinkedList<?> list) {
            return (T) new LinkedList<>(list);
        } else if (values instanceof Collection<?> list) {
            return (T) new ArrayList<>(list);
        } else if (values instanceof EnumMap<?, ?> map) {
            return (T) map.clone();
        } else if (values instanceof SortedMap<?, ?> map) {
            return (T) new TreeMap<>(map);
        } else if (values instanceof Map<?, ?> map) {
            return (T) new LinkedHashMap<>(map);
        } else if (values == null) {
            return values;
        }
        int length = Array.getLength(values);
        Object array = Array.newInstance(values.getClass().getComponentType(), length);
        System.arraycopy(values, 0, array, 0, length);
        return (T) array;
    }

    /** Returns whether a constructor has kept what it was given, in whatever kind of collection it likes. */
    public static boolean same(@Nullable Object kept, @Nullable Object values) {
        if (kept instanceof Collection<?> actual && values instanceof Collection<?> wanted) {
            // A sorted set's own contains() may take two different elements for one.
            return actual instanceof Set
                    ? actual.size() == wanted.size() && new HashSet<>(wanted).containsAll(actual)
                    : Objects.deepEquals(actual.toArray(), wanted.toArray());
        }
        return Objects.deepEquals(kept, values);
    }

    /** Returns the values in a set that is sorted as {@code initial} is, if it is and can hold them all. */
    public static <T> @Nullable Set<T> like(@Nullable Set<?> initial, @Nullable Set<T> values) {
        return SortOrder.isSorted(initial) && values != null ? resorted(initial, values, values) : values;
    }

    /** Returns the values in a set if {@code initial} is one and can hold them all, sorted as it is. */
    public static <T> @Nullable Collection<T> like(@Nullable Collection<?> initial, @Nullable Collection<T> values) {
        if (!(initial instanceof Set) || values == null) {
            return values;
        }
        Set<T> set = new LinkedHashSet<>(values);
        if (set.size() < values.size()) {
            return values;
        }
        return SortOrder.isSorted(initial) ? resorted(initial, values, set) : set;
    }

    /** Returns the values in a map that is sorted as {@code initial} is, if it is and can hold them all. */
    public static <K, V> @Nullable Map<K, V> like(@Nullable Map<?, ?> initial, @Nullable Map<K, V> values) {
        if (!SortOrder.isSorted(initial)) {
            return values;
        }
        try {
            return sorted(initial, values);
        } catch (RuntimeException cannotHoldThem) {
            return values;
        }
    }

    private static <T> @Nullable Set<T> resorted(
            @Nullable Collection<?> initial, Collection<T> values, Set<T> otherwise) {
        try {
            return sorted(initial, values);
        } catch (RuntimeException cannotHoldThem) {
            return otherwise;
        }
    }

    /**
     * Returns the values, sorted by their own comparator, else by that of {@code initial}, else naturally.
     *
     * @throws CorruptRowException if that order takes two different elements for one
     */
    @SuppressWarnings("NonApiType") // A field may be declared as one.
    public static <T> @Nullable TreeSet<T> sorted(@Nullable Collection<?> initial, @Nullable Collection<T> values) {
        if (values == null) {
            return null;
        }
        TreeSet<T> set = new TreeSet<>(Containers.<T>order(initial, values));
        for (T value : values) {
            if (!set.add(value) && !Objects.equals(set.floor(value), value)) {
                throw merged();
            }
        }
        return set;
    }

    /** Sorts a map as {@link #sorted(Collection, Collection)} does a set. */
    @SuppressWarnings("NonApiType")
    public static <K, V> @Nullable TreeMap<K, V> sorted(@Nullable Map<?, ?> initial, @Nullable Map<K, V> values) {
        if (values == null) {
            return null;
        }
        TreeMap<K, V> map = new TreeMap<>(Containers.<K>order(initial, values));
        map.putAll(values);
        if (map.size() < values.size()) {
            throw merged();
        }
        return map;
    }

    @SuppressWarnings("unchecked") // Both are of one field.
    private static <T> @Nullable Comparator<T> order(@Nullable Object initial, Object values) {
        Comparator<?> own = SortOrder.of(values);
        return (Comparator<T>) (own == null ? SortOrder.of(initial) : own);
    }

    private static CorruptRowException merged() {
        return new CorruptRowException("the comparator of a sorted field takes two stored elements for one");
    }
}
