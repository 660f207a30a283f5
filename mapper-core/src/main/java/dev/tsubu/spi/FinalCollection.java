package dev.tsubu.spi;

import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Fills the collection or map that a class puts in one of its final fields. Thread-safe.
 *
 * <p>That may be a constant which all instances share, and which must stay as it is. Only a second instance can tell, so
 * generated code makes one the first time.
 */
public final class FinalCollection {
    private volatile @Nullable Boolean shared;

    /** Creates the filler of one field. */
    public FinalCollection() {}

    /** Returns whether {@link #compare} has yet to be called before {@code initial} can be filled. */
    public boolean needsComparing(@Nullable Object initial) {
        return shared == null && initial != null;
    }

    /** Takes what the field starts with in two instances. */
    @SuppressWarnings("ReferenceEquality")
    public void compare(@Nullable Object initial, @Nullable Object another) {
        shared = initial == another;
    }

    /** Returns whether {@code initial} now holds the values. If not, the field must be set. */
    @SuppressWarnings("unchecked") // It is a field that was stored with these elements.
    public boolean fill(@Nullable Collection<?> initial, @Nullable Collection<?> values) {
        if (initial == null || values == null) {
            return initial == null && values == null;
        }
        return refill(initial, values.size(), () -> ((Collection<Object>) initial).addAll(values));
    }

    /** Fills a map as {@link #fill(Collection, Collection)} does a collection. */
    @SuppressWarnings("unchecked")
    public boolean fill(@Nullable Map<?, ?> initial, @Nullable Map<?, ?> values) {
        if (initial == null || values == null) {
            return initial == null && values == null;
        }
        return refill(initial.keySet(), values.size(), () -> ((Map<Object, Object>) initial).putAll(values));
    }

    private boolean refill(Collection<?> contents, int size, Runnable addAll) {
        if (!Boolean.FALSE.equals(shared)) {
            return size == 0 && contents.isEmpty();
        }
        try {
            if (!contents.isEmpty()) {
                // A view of another field, such as a keySet(), refuses this. Clearing it would empty that field.
                addAll.run();
                contents.clear();
            }
            addAll.run();
        } catch (RuntimeException unmodifiableOrChoosy) {
            return size == 0 && contents.isEmpty();
        }
        return contents.size() == size;
    }
}
