package dev.tsubu.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.MapperException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.internal.store.Settings;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import java.util.Collection;

/** Finds out whether the store would serve the reads and writes of a mapper's open tables. */
public final class HealthCheck {
    private static final String PROBE_KEY = "tsubu#ping";

    private HealthCheck() {}

    /** Throws {@link StoreUnavailableException} if it would not. */
    public static void run(Driver driver, Settings settings, Collection<TableParts<?, ?>> tables) {
        Deadline deadline = Deadline.after(settings.timeout());
        driver.ping(deadline);
        boolean indexed =
                tables.stream().anyMatch(table -> !table.catalog().declared().isEmpty());
        try {
            driver.probeWrites((settings.namespace() + PROBE_KEY).getBytes(UTF_8), indexed, deadline);
            tables.forEach(table -> table.catalog().refuseEviction(table.store().backgroundCall("ping", () -> {})));
        } catch (MapperException e) {
            throw new StoreUnavailableException(
                    "The store answers, but a write would fail: " + e.getMessage(), null, e);
        }
    }
}
