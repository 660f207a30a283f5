package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Two guards who pass coins and take turns to sleep, in a {@link Simulation}. The coins stay ten only if a commit is whole.
 * One guard stays awake only if a commit checks the row that it read and did not write.
 */
final class Watch {
    private static final List<Integer> BOTH = List.of(0, 1);

    @Model(realName = "guard")
    record Guard(@Key int id, boolean awake, int coins) {}

    private final Watch_GuardTable observer;

    Watch(Mapper reliable) {
        observer = Watch_GuardTable.open(reliable);
        BOTH.forEach(id -> observer.put(new Guard(id, true, 5)));
    }

    /** Lets a guard sleep if the other is awake, and else wakes both with a coin passed between them. */
    void takeTurn(Mapper mapper, int id) {
        Watch_GuardTable guards = Watch_GuardTable.open(mapper);
        Map<Integer, Guard> seen = mapper.inTransaction(tx -> {
            Map<Integer, Guard> both = tx.getAll(guards, BOTH);
            if (both.size() == BOTH.size()) {
                Guard self = both.get(id);
                Guard other = both.get(1 - id);
                if (self.awake() && other.awake()) {
                    tx.put(guards, new Guard(id, false, self.coins()));
                } else {
                    tx.put(guards, new Guard(id, true, self.coins() + 1));
                    tx.put(guards, new Guard(other.id(), true, other.coins() - 1));
                }
            }
            return both;
        });
        check(seen.values());
    }

    void check() {
        check(observer.getAll(BOTH).values());
    }

    void end() {
        observer.deleteAll(BOTH);
    }

    // There are none once the store has been lost.
    private static void check(Collection<Guard> guards) {
        if (!guards.isEmpty()) {
            assertThat(guards.stream().mapToInt(Guard::coins).sum())
                    .as("the coins")
                    .isEqualTo(10);
            assertThat(guards).as("a guard who is awake").anyMatch(Guard::awake);
        }
    }
}
