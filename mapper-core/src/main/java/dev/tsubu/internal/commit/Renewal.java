package dev.tsubu.internal.commit;

import dev.tsubu.internal.index.IndexCatalog;
import dev.tsubu.internal.index.definition.Ticket;
import dev.tsubu.internal.plan.Draft;
import dev.tsubu.internal.plan.Drafts;
import dev.tsubu.internal.plan.Intent;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.TouchSupport.Touched;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Reads a row of a model with {@code @Ttl} and starts its lifetime again, if it can without sending the row back. */
public final class Renewal<K, R> {

    private final Rows<K, R> rows;
    private final Store store;
    private final IndexCatalog catalog;
    private final Drafts<K, R> drafts;
    private final WriteLoop<K, R> writeLoop;

    public Renewal(Rows<K, R> rows, Store store, IndexCatalog catalog, Drafts<K, R> drafts, WriteLoop<K, R> writeLoop) {
        this.rows = rows;
        this.store = store;
        this.catalog = catalog;
        this.drafts = drafts;
        this.writeLoop = writeLoop;
    }

    public Optional<R> getAndTouch(RowKey<K> key, Call call) {
        AtomicReference<@Nullable R> result = new AtomicReference<>();
        Intent.Edit<K, R> rewrite = stored -> {
            result.set(stored == null ? null : stored.decode());
            return stored == null ? Draft.KEEP : drafts.touch(stored);
        };
        Intent<K, R> intent = Intent.reading(key, rewrite);
        // With an @ExpiresAt, only the row can say how long it may live.
        if (store.canTouch() && rows.model().expiresAt() == null) {
            Duration ttl = Objects.requireNonNull(rows.model().ttl());
            // An indexed row that starts to expire needs reminders, which only a write can give it.
            boolean indexed = !catalog.forWriting(call).isEmpty();
            Touched touched = store.getAndTouch(key.bytes(), ttl, Placeholder.start(), indexed, call);
            StoredRow<K, R> row = touched == null ? null : rows.found(key, touched.item());
            if (touched == null || row == null) {
                return Optional.empty();
            }
            if (touched.renewed() && !(indexed && lacksReminders(row))) {
                return Optional.of(row.decode());
            }
            intent = Intent.basedOn(key, touched.item(), rewrite);
        }
        writeLoop.run(intent, call);
        return Optional.ofNullable(result.get());
    }

    private static boolean lacksReminders(StoredRow<?, ?> row) {
        Map<String, Long> entryIds = row.envelope().entryIds();
        return !entryIds.isEmpty() && Ticket.among(entryIds) == null;
    }
}
