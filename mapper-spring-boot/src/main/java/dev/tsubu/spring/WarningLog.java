package dev.tsubu.spring;

import dev.tsubu.MapperListener;
import dev.tsubu.spi.Deadline;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Logs a mapper's warnings. A dead cache node warns on every read, so each table gets one warning in ten seconds. */
final class WarningLog implements MapperListener {
    private static final Duration QUIET = Duration.ofSeconds(10);
    private static final System.Logger LOG = System.getLogger("dev.tsubu");

    private final Map<String, Deadline> quietUntil = new ConcurrentHashMap<>();

    @Override
    public void onWarning(String table, String message, @Nullable Throwable cause) {
        Deadline quiet = quietUntil.get(table);
        String line = "Table '" + table + "': " + message;
        if (quiet == null || quiet.hasPassed()) {
            quietUntil.put(table, Deadline.after(QUIET));
            LOG.log(System.Logger.Level.WARNING, line, cause);
        } else {
            LOG.log(System.Logger.Level.DEBUG, line, cause);
        }
    }
}
