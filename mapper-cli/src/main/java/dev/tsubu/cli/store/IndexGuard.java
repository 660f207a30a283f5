package dev.tsubu.cli.store;

import dev.tsubu.internal.index.IndexState;
import dev.tsubu.internal.index.MetaCache;
import dev.tsubu.spi.Capability;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Keeps a table's indexes from being trusted while rows are written past them.
 *
 * <p>It marks them as retiring, not as building: a rebuild that is under way would mark a building index ready without
 * the rows that came behind its scan. A retiring one stays so, and a rebuild that revives it waits before it scans.
 */
public final class IndexGuard {
    private final RawTable table;
    private final MetaCache meta;
    private boolean waited;

    public IndexGuard(RawTable table) {
        this.table = table;
        this.meta = new MetaCache(table.rows(), table.store());
    }

    /** Returns the ids of the indexes that the store lists and that are not ready. */
    public List<String> notReady() {
        Map<String, IndexState> states = states();
        return states.keySet().stream()
                .filter(id -> states.get(id) != IndexState.READY)
                .toList();
    }

    /** Returns the ids of the indexes that the table's writers maintain: all that are listed and not dropped. */
    public List<String> inUse() {
        return inUse(states());
    }

    /**
     * Takes every listed index out of use, and returns once no process goes by an older list. Call it before each
     * batch of writes and after the last, since an application may start an index at any time.
     *
     * @param beforeWaiting is told the ids of the indexes if there is a wait
     * @return the ids of those that were in use
     */
    public List<String> suspend(Consumer<List<String>> beforeWaiting) {
        Map<String, IndexState> before = new TreeMap<>();
        change(states -> {
            before.putAll(states);
            states.replaceAll((id, state) -> IndexState.RETIRING);
        });
        // Also if they were retiring already: a run that was killed a moment ago may have left them so.
        if (before.values().stream().anyMatch(state -> state != IndexState.RETIRING || !waited)) {
            beforeWaiting.accept(List.copyOf(before.keySet()));
            awaitOthers();
        }
        waited = true;
        return inUse(before);
    }

    static List<String> inUse(Map<String, IndexState> states) {
        return states.keySet().stream()
                .filter(id -> states.get(id) != IndexState.RETIRING)
                .toList();
    }

    Map<String, IndexState> states() {
        return change(states -> {});
    }

    Map<String, IndexState> change(Consumer<Map<String, IndexState>> edit) {
        return table.can(Capability.ORDERED_SETS) ? table.call("read", call -> meta.change(call, edit)) : Map.of();
    }

    void awaitOthers() {
        table.run("wait", meta::awaitOthers);
    }
}
