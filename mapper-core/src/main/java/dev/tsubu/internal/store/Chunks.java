package dev.tsubu.internal.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Cuts work into batches, and joins batches into a stream. */
public final class Chunks {
    /** The rows that share one deadline. */
    public static final int BATCH = 500;

    // Large rows make a batch shorter, so that it needs little memory and one deadline is enough for it.
    private static final int BATCH_BYTES = 4 << 20;

    /** The most that the driver SPI takes in one call. */
    public static final int DRIVER_LIMIT = 1000;

    private Chunks() {}

    /** Returns consecutive views of at most {@code size} elements; none for an empty list. */
    public static <T> List<List<T>> of(List<T> all, int size) {
        List<List<T>> chunks = new ArrayList<>(all.size() / size + 1);
        for (int from = 0; from < all.size(); from += size) {
            chunks.add(all.subList(from, Math.min(all.size(), from + size)));
        }
        return chunks;
    }

    /** Returns consecutive views of at most {@link #BATCH} elements and 4 MiB, or else of one element. */
    public static <T> List<List<T>> bySize(List<T> all, ToLongFunction<T> bytesOf) {
        List<List<T>> chunks = new ArrayList<>();
        int from = 0;
        long bytes = 0;
        for (int i = 0; i < all.size(); i++) {
            long size = bytesOf.applyAsLong(all.get(i));
            if (i > from && (i - from == BATCH || bytes + size > BATCH_BYTES)) {
                chunks.add(all.subList(from, i));
                from = i;
                bytes = 0;
            }
            bytes += size;
        }
        if (from < all.size()) {
            chunks.add(all.subList(from, all.size()));
        }
        return chunks;
    }

    /** Returns the elements of each batch that {@code next} gives, asked for only when needed, until it gives null. */
    public static <T> Stream<T> stream(Supplier<@Nullable List<T>> next) {
        Spliterator<T> elements = new Spliterators.AbstractSpliterator<>(Long.MAX_VALUE, Spliterator.ORDERED) {
            private @Nullable List<T> batch = List.of();
            private int at;

            @Override
            public boolean tryAdvance(Consumer<? super T> action) {
                while (batch != null && at == batch.size()) {
                    batch = next.get();
                    at = 0;
                }
                if (batch == null) {
                    return false;
                }
                action.accept(batch.get(at++));
                return true;
            }
        };
        return StreamSupport.stream(elements, false);
    }
}
