package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.DripClosedException;
import dev.tsubu.drip.DripCorruptException;
import java.io.IOException;
import java.util.List;

/**
 * Gives back the space of an index that is mostly dropped entries, by building a new one from the log while others read
 * and write. It runs at the end of a drop, so segments are only added meanwhile.
 */
final class IndexRenewal {
    /** Each round reads what was written during the one before. Writers wait only for what is left after these. */
    private static final int ROUNDS = 4;

    private final LogWriter writer;
    private final View view;
    private final Changes changes;
    private final Index renewed;
    private boolean adopted;

    IndexRenewal(Disk disk, Settings settings, LogWriter writer, View view, Changes changes) {
        this.writer = writer;
        this.view = view;
        this.changes = changes;
        renewed = Index.empty(disk, settings);
    }

    void runIfWorthwhile() throws IOException {
        try {
            if (changes.read(Index::isMostlyDead) && !buildBeside()) {
                // Without this, a disk that is too full for two indexes would in time be filled by the one.
                changes.exclusively(() -> {
                    changes.rebuildIndex();
                    return true;
                });
            }
        } catch (DripClosedException | DripCorruptException | IndexDamage ignored) {
            // The drop itself is done. Damage is reported to whoever reads it, and the next drop tries again.
        }
    }

    /** Returns false if the disk has no room for the new index, or damages it. */
    private boolean buildBeside() throws IOException {
        try {
            for (int round = 0; round < ROUNDS; round++) {
                if (!catchUp(changes.exclusively(this::written))) {
                    return false;
                }
                sortIfAskedFor(true);
                sortIfAskedFor(false);
            }
            return changes.exclusively(() -> {
                adopted = catchUp(written());
                if (adopted) {
                    view.replace(renewed);
                }
                return adopted;
            });
        } finally {
            if (!adopted) {
                renewed.files().erase();
            }
        }
    }

    private Written written() {
        return new Written(writer.segments(), writer.end());
    }

    private boolean catchUp(Written log) {
        try {
            return renewed.catchUp(log.segments(), log.lastEnd(), () -> {
                view.checkOpen();
                return renewed.files().isOnDisk();
            });
        } catch (IndexDamage e) {
            return false;
        }
    }

    private void sortIfAskedFor(boolean liveOnly) {
        while (!renewed.isSorted(liveOnly) && changes.read(old -> old.isSorted(liveOnly))) {
            renewed.sortSome(liveOnly);
        }
    }

    private record Written(List<Segment> segments, int lastEnd) {}
}
