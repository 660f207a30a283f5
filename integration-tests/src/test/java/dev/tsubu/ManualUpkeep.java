package dev.tsubu;

import java.time.Duration;
import java.util.function.Consumer;

/** Lets a test run the upkeep of indexes itself, at the moments that it chooses. */
public final class ManualUpkeep {

    private ManualUpkeep() {}

    /** Keeps the mapper from starting threads for it. */
    public static Mapper.Builder on(Mapper.Builder builder) {
        return builder.withoutUpkeepThreads();
    }

    /** Does what the mapper's thread does every two seconds. */
    public static void removeExpired(Table<?, ?> table) {
        boolean more;
        do {
            more = table.parts().upkeep().removeExpired();
        } while (more);
    }

    /** Looks at the list of indexes, and makes the repair that is due. */
    public static void watchAndRepair(Table<?, ?> table) {
        if (table.parts().upkeep().watchList()) {
            table.parts().upkeep().repair();
        }
    }

    /** Makes the slow pass, with {@code sleep} in place of each of its waits. */
    public static void passSlowly(Table<?, ?> table, Consumer<Duration> sleep) {
        table.parts().upkeep().passSlowly(sleep);
    }
}
