package dev.tsubu.cli.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.internal.index.IndexState;
import dev.tsubu.internal.index.Members;
import dev.tsubu.internal.index.definition.Reminder;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.Write;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Copies a table's claims, ordered sets, reminders and index states after its rows. Make it before the rows are read.
 *
 * <p>Neither copy is a snapshot. But a row has all its entries at every moment, and each write changes its stamp. So
 * if a row is the same in both stores after the entries were copied, its entries were there throughout and came along.
 */
public final class IndexCopy {
    // A copy expires later than its original by the time that it was under way.
    private static final long EXPIRY_LAG_MILLIS = 5000;

    private final RawTable from;
    private final RawTable to;
    private final Store source;
    private final Store target;
    private final Map<String, IndexState> states;

    public IndexCopy(RawTable from, RawTable to) {
        this(from, to, new IndexGuard(from).states());
    }

    private IndexCopy(RawTable from, RawTable to, Map<String, IndexState> states) {
        this.from = from;
        this.to = to;
        this.source = from.store();
        this.target = to.store();
        this.states = states;
    }

    /** Returns this copy for the table that its target stood in for. */
    public IndexCopy into(RawTable table) {
        return new IndexCopy(from, table, states);
    }

    /** Returns the ids of the source's indexes, apart from dropped ones. */
    public List<String> ids() {
        return IndexGuard.inUse(states);
    }

    /** Returns whether the target can have indexes. */
    public boolean isPossible() {
        return to.can(Capability.ORDERED_SETS) && to.format().isNative();
    }

    /** Returns whether the indexes that are in use in the target will be as usable after the copy as they are now. */
    public boolean replacesTargetsIndexes() {
        Map<String, IndexState> listed = new IndexGuard(to).states();
        boolean alike = IndexGuard.inUse(listed).stream()
                .allMatch(id ->
                        listed.get(id) == IndexState.READY ? states.get(id) == IndexState.READY : ids().contains(id));
        return alike && countTargetsRows((copy, original) -> original == null && !expiresSoon(copy)) == 0;
    }

    /**
     * Copies the entries, and gives the indexes the states that they have in the source if they cover the target's rows.
     *
     * @return whether they do; if not, they are left out of use
     */
    public boolean finish() {
        IndexGuard guard = new IndexGuard(to);
        guard.change(listed -> states.forEach(
                (id, state) -> listed.put(id, state == IndexState.RETIRING ? state : IndexState.REVIVING)));
        // From then on the target's writers maintain the indexes, and no sweep erases them.
        guard.awaitOthers();
        for (String id : ids()) {
            from.run("copy", call -> copyClaims(id + ":", call));
            from.run("copy", call -> copySets(id + ":", call));
            from.run(
                    "copy",
                    call -> Members.walkSet(source, Reminder.setOf(from.rows(), id), call, due -> add(due, call)));
        }
        boolean sound = rowsThatDiffer() == 0 && new IndexGuard(from).states().equals(states);
        Map<String, IndexState> outcome = new TreeMap<>(states);
        outcome.replaceAll((id, state) -> sound ? state : IndexState.RETIRING);
        guard.change(listed -> outcome.forEach((id, state) -> {
            if (listed.get(id) != IndexState.RETIRING) {
                listed.put(id, state);
            }
        }));
        return sound;
    }

    private void copyClaims(String index, Call call) {
        source.walk(source.scans().scan(from.rows().ownKey(index)), call, claims -> {
            // A scan may repeat a key, and a batch of writes may not.
            Map<String, Write> puts = new HashMap<>();
            claims.forEach(claim -> puts.put(
                    new String(claim.key(), UTF_8),
                    Write.put(moved(claim.key()), claim.item().value())));
            target.writeAside(List.copyOf(puts.values()), call);
        });
    }

    private void copySets(String index, Call call) {
        Members.walk(source, from.rows().ownKey(index), call, members -> add(members, call));
    }

    private void add(List<Member> members, Call call) {
        List<Member> copies = members.stream()
                .map(member -> new Member(moved(member.set()), member.bytes()))
                .toList();
        call.nextBatch();
        target.addMembers(copies, call);
    }

    private long rowsThatDiffer() {
        return countTargetsRows((copy, original) ->
                original == null ? !expiresSoon(copy) : !Arrays.equals(original.value(), copy.value()));
    }

    private boolean expiresSoon(RawRow copy) {
        return copy.expiresAt() <= target.settings().clock().millis() + EXPIRY_LAG_MILLIS;
    }

    /** Counts the target's rows that pass a test, which is also given the source's row of the same key. */
    private long countTargetsRows(BiPredicate<RawRow, @Nullable RawRow> test) {
        AtomicLong count = new AtomicLong();
        to.scan(batch -> {
            Map<String, RawRow> copies =
                    batch.stream().collect(Collectors.toMap(RawRow::key, Function.identity(), (first, again) -> again));
            List<RawRow> distinct = List.copyOf(copies.values());
            List<@Nullable RawRow> originals =
                    from.get(distinct.stream().map(RawRow::key).toList());
            for (int i = 0; i < distinct.size(); i++) {
                if (test.test(distinct.get(i), originals.get(i))) {
                    count.incrementAndGet();
                }
            }
        });
        return count.get();
    }

    /** Returns one of the mapper's own keys of the source, in the target's namespace. */
    private byte[] moved(byte[] key) {
        int start = from.rows().ownKey("").length;
        return to.rows().ownKey(new String(key, start, key.length - start, UTF_8));
    }
}
