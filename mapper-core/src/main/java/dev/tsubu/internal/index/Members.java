package dev.tsubu.internal.index;

import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Chunks;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.OrderedSetSupport.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Walks the members of ordered sets. */
public final class Members {
    private Members() {}

    /** Hands over the members of all sets with a prefix, those of small sets together. No batch is empty. */
    public static void walk(Store store, byte[] prefix, Call call, Consumer<List<Member>> action) {
        List<Member> batch = new ArrayList<>();
        store.walk(store.sets().scanSets(prefix), call, sets -> {
            for (byte[] set : sets) {
                for (List<byte[]> window = window(store, set, new byte[0], call); !window.isEmpty(); ) {
                    window.forEach(member -> batch.add(new Member(set, member)));
                    if (batch.size() >= Chunks.BATCH) {
                        action.accept(List.copyOf(batch));
                        batch.clear();
                    }
                    byte[] last = window.get(window.size() - 1);
                    window = window.size() < Chunks.BATCH
                            ? List.of()
                            : window(store, set, Arrays.copyOf(last, last.length + 1), call);
                }
            }
        });
        if (!batch.isEmpty()) {
            action.accept(batch);
        }
    }

    private static List<byte[]> window(Store store, byte[] set, byte[] from, Call call) {
        call.nextBatch();
        return store.ask(call, () -> store.sets().range(set, from, null, false, Chunks.BATCH, call.deadline()));
    }
}
