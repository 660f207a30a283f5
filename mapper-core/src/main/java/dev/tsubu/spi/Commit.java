package dev.tsubu.spi;

import dev.tsubu.spi.OrderedSetSupport.Member;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Changes that are made all together or not at all. Any of the lists may be empty, and each may hold many thousands.
 *
 * <p>No key comes twice among the checks and writes, and no member is both added and removed. It is no failure to delete
 * an absent key without a condition, to add a member that is there, or to remove one that is not.
 *
 * @param checks conditions on keys that are not written. They leave the key, its token and its expiry as they are
 * @param writes puts and deletes, whose conditions are conditions of the whole commit
 */
public record Commit(List<Check> checks, List<Write> writes, List<Member> added, List<Member> removed) {

    /** Copies the lists. */
    public Commit {
        checks = List.copyOf(checks);
        writes = List.copyOf(writes);
        added = List.copyOf(added);
        removed = List.copyOf(removed);
    }

    /** Returns all that must hold: the checks, and then the conditions of the writes. */
    public List<Check> conditions() {
        List<Check> conditions = new ArrayList<>(checks);
        for (Write write : writes) {
            if (write.onlyIfAbsent() || write.expected() != null) {
                conditions.add(new Check(write.key(), write.expected()));
            }
        }
        return conditions;
    }

    /** Returns what a driver must be able to do to apply this commit. */
    public Set<Capability> needs() {
        Set<Capability> needs = EnumSet.of(Capability.ATOMIC_COMMIT);
        writes.forEach(write -> needs.addAll(write.needs()));
        if (!added.isEmpty() || !removed.isEmpty()) {
            needs.add(Capability.ORDERED_SETS);
        }
        return needs;
    }

    /**
     * The state of one key. As a condition, it holds when {@link Write#ifUnchanged} or {@link Write#ifAbsent} would.
     *
     * @param item what a read finds, or null if the key is absent
     */
    @SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
    public record Check(byte[] key, @Nullable Item item) {}
}
