package dev.tsubu.internal.index.maintenance;

import dev.tsubu.internal.index.Claims;
import dev.tsubu.internal.index.Members;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.index.definition.Reminder;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.ScanSupport.Scanned;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Hands over what the store holds for an index, in batches that are never empty. For one call. */
record IndexWalk(Store store, Call call) {

    void claims(Index index, Consumer<List<Claims.Held>> action) {
        keys(
                index.prefix(),
                found -> action.accept(found.stream()
                        .map(claim -> Claims.Held.of(index, index.valueAt(claim.key()), claim.item()))
                        .toList()));
    }

    void members(Index index, Consumer<List<Entry>> action) {
        Members.walk(
                store,
                index.prefix(),
                call,
                found -> action.accept(found.stream()
                        .map(member -> Entry.ofMember(index, index.valueAt(member.set()), member.bytes()))
                        .toList()));
    }

    void reminders(Index index, Consumer<List<Reminder>> action) {
        Members.walkSet(
                store,
                index.reminderSet(),
                call,
                found -> action.accept(found.stream()
                        .map(member -> Reminder.of(index, member.bytes()))
                        .toList()));
    }

    void keys(byte[] prefix, Consumer<List<Scanned>> action) {
        store.walk(store.scans().scan(prefix), call, batch -> {
            // A scan may repeat a key, and a batch of writes may not.
            Set<ByteBuffer> seen = new HashSet<>();
            List<Scanned> distinct = new ArrayList<>(batch);
            distinct.removeIf(found -> !seen.add(ByteBuffer.wrap(found.key())));
            action.accept(distinct);
        });
    }
}
