package dev.tsubu.internal.plan;

import dev.tsubu.ConflictException;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.row.merge.RowMerge;
import dev.tsubu.internal.store.Call;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** Makes the draft of each kind of write, with the version and the lifetime that it should have. */
public final class Drafts<K, R> {
    private final Rows<K, R> rows;
    private final Versions versions;
    private final Expiry expiry;

    public Drafts(Rows<K, R> rows, Clock clock, boolean storeCanKeepExpiry) {
        this.rows = rows;
        this.versions = new Versions(rows.model());
        this.expiry = new Expiry(rows.model(), clock, storeCanKeepExpiry);
    }

    /** A row where there is none. */
    public Draft create(byte[] row) {
        return put(row, versions.first(), expiry.ofNew(row));
    }

    /** A copy of a row that lives elsewhere, and whose version means something there. */
    public Draft copy(byte[] row) {
        return put(row, versions.declared() ? Versions.of(row) : null, expiry.ofNew(row));
    }

    /** A change from {@code before} to {@code after}, both as this schema encodes them. */
    public Draft change(StoredRow<K, R> stored, byte[] before, byte[] after) {
        stored.envelopeToRewrite();
        byte[] merged = stored.reading(
                () -> RowMerge.merge(rows.model(), stored.key().subject(), stored.bytes(), before, after));
        return put(merged, versions.next(stored), expiry.ofChanged(after));
    }

    /** The same row and version, with its lifetime started again. */
    public Draft touch(StoredRow<K, R> stored) {
        return put(stored.bytes(), stored.envelopeToRewrite().version(), expiry.ofNew(stored.bytes()));
    }

    /** The same row, version and lifetime, with new index entries. */
    public Draft backfill(StoredRow<K, R> stored) {
        return new Draft.Put(stored.bytes(), stored.envelopeToRewrite().version(), Lifetime.UNCHANGED, true);
    }

    /** Returns the intent of a {@code put}, which checks the row's version if it has one. */
    public Intent<K, R> put(RowKey<K> key, byte[] row, Call call) {
        if (!versions.declared()) {
            return Intent.blind(key, stored -> {
                Long version = stored == null ? null : versions.next(stored);
                return put(row, version, expiry.ofNew(row));
            });
        }
        long given = Versions.of(row);
        Intent.Edit<K, R> edit = stored -> {
            if (given != (stored == null ? Versions.NEW : stored.version())) {
                String what = stored == null ? "was deleted" : given == Versions.NEW ? "was created" : "has changed";
                throw new ConflictException(
                        call.message("the row " + what + " since its version was read. No row was changed"),
                        key.subject(),
                        null);
            }
            return stored == null ? create(row) : change(stored, rows.encode(stored.decode()), row);
        };
        return given == Versions.NEW ? Intent.expectingAbsent(key, edit) : Intent.reading(key, edit);
    }

    private static Draft put(byte[] row, @Nullable Long version, Lifetime lifetime) {
        return lifetime.isOver() ? Draft.REMOVE : new Draft.Put(row, version, lifetime, false);
    }
}
