package dev.tsubu.internal.index;

import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Chunks;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.OrderedSetSupport.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks the members of ordered sets. */
public final class Members {

    private Members() {}

    /** Hands over the members of all sets with a prefix, those of small sets together. No batch is empty. */
    public static void walk(Store store, byte[] prefix, Call call, Consumer<List<Member>> action) {
        List<Member> batch = new ArrayList<>();
        store.walk(store.sets().scanSets(prefix), call, sets -> {
            for (byte[] set : sets) {
                walkSet(store, set, call, members -> {
                    batch.addAll(members);
                    if (batch.size() >= Chunks.BATCH) {
                        action.accept(List.copyOf(batch));
                        batch.clear();
                    }
                });
            }
        });
        if (!batch.isEmpty()) {
            action.accept(batch);
        }
    }

    /** Hands over the members of one set, in order. No batch is empty. */
    public static void walkSet(Store store, byte[] set, Call call, Consumer<List<Member>> action) {
        List<byte[]> window = window(store, set, new byte[0], null, call);
        while (!window.isEmpty()) {
            action.accept(window.stream().map(member -> new Member(set, member)).toList());
            window = window.size() < Chunks.BATCH ? List.of() : window(store, set, after(window), null, call);
        }
    }

    /** Reads the first {@link Chunks#BATCH} members of a range, under a deadline of their own. */
    public static List<byte[]> window(Store store, byte[] set, byte[] from, byte @Nullable [] toExclusive, Call call) {
        call.nextBatch();
        return store.ask(call, () -> store.sets().range(set, from, toExclusive, false, Chunks.BATCH, call.deadline()));
    }

    /** Returns whether a set has a member, under a deadline of its own. */
    public static boolean contains(Store store, Member member, Call call) {
        return !window(store, member.set(), member.bytes(), after(List.of(member.bytes())), call)
                .isEmpty();
    }

    /** Returns the lowest bound that lies above all members of a window. */
    public static byte[] after(List<byte[]> window) {
        byte[] last = window.get(window.size() - 1);
        return Arrays.copyOf(last, last.length + 1);
    }
}
