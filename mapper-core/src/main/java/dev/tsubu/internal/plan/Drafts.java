package dev.tsubu.internal.plan;

import dev.tsubu.ConflictException;
import dev.tsubu.CorruptRowException;
import dev.tsubu.DuplicateKeyException;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.row.merge.RowMerge;
import dev.tsubu.internal.store.Call;
import java.time.Clock;
import java.time.Duration;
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
        return copy(row, expiry.ofNew(row));
    }

    /** A {@link #copy} that lives for {@code ttl} if the schema would keep it for ever. */
    public Draft cached(byte[] row, Duration ttl) {
        Lifetime lifetime = expiry.ofNew(row);
        return copy(row, lifetime.ttl() == null ? new Lifetime(ttl, false) : lifetime);
    }

    private Draft copy(byte[] row, Lifetime lifetime) {
        return put(row, versions.declared() ? Versions.of(row) : null, lifetime);
    }

    /** A change from {@code before} to {@code after}, both as this schema encodes them. */
    public Draft change(StoredRow<K, R> stored, byte[] before, byte[] after) {
        return put(
                merge(stored, stored.bytes(), before, after),
                versions.next(stored),
                expiry.ofChanged(stored.item(), after));
    }

    /**
     * Throws {@link ConflictException} if a function has returned a row that was read at another version than the row
     * that it was given.
     *
     * @param given null if the function was told that there is no row
     */
    public void requireCurrent(RowKey<K> key, byte @Nullable [] given, byte[] returned, Call call) {
        if (versions.isStale(given, returned)) {
            throw conflict(key, given == null ? "was deleted" : "has changed", call);
        }
    }

    /** Other bytes for a row that reads the same, with the lifetime that it has. */
    public Draft respell(StoredRow<K, R> stored, byte[] row) {
        stored.envelopeToRewrite();
        return new Draft.Put(row, versions.next(stored), Lifetime.UNCHANGED, false);
    }

    /** The same row and version, with its lifetime started again. */
    public Draft touch(StoredRow<K, R> stored) {
        return put(stored.bytes(), stored.envelopeToRewrite().version(), expiry.ofNew(stored.bytes()));
    }

    /** The same row, version and lifetime, with new index entries. */
    public Draft backfill(StoredRow<K, R> stored) {
        return new Draft.Put(stored.bytes(), stored.envelopeToRewrite().version(), Lifetime.UNCHANGED, true);
    }

    /** Returns the intent of an {@code insert}. */
    public Intent<K, R> insert(RowKey<K> key, byte[] row, Call call) {
        return Intent.expectingAbsent(key, stored -> {
            if (stored != null) {
                throw new DuplicateKeyException(
                        call.message("the key is taken. No row was changed"), key.subject(), null);
            }
            return create(row);
        });
    }

    /**
     * Returns the intent of a {@code put}. It checks the row's version if it has one. If not, it is blind until the table
     * has met a newer release's row.
     */
    public Intent<K, R> put(RowKey<K> key, byte[] row, Call call) {
        if (!versions.declared()) {
            return rows.metUnknown()
                    ? Intent.reading(key, stored -> replace(stored, keepingUnknown(stored, row)))
                    : Intent.blind(key, stored -> replace(stored, row));
        }
        long given = Versions.of(row);
        Intent.Edit<K, R> edit = stored -> {
            if (given != (stored == null ? Versions.NEW : stored.version())) {
                String what = stored == null ? "was deleted" : given == Versions.NEW ? "was created" : "has changed";
                throw conflict(key, what, call);
            }
            return stored == null ? create(row) : change(stored, rows.encode(stored.decode()), row);
        };
        return given == Versions.NEW ? Intent.expectingAbsent(key, edit) : Intent.reading(key, edit);
    }

    private Draft replace(@Nullable StoredRow<K, R> stored, byte[] row) {
        return put(row, stored == null ? null : versions.next(stored), expiry.ofNew(row));
    }

    private byte[] keepingUnknown(@Nullable StoredRow<K, R> stored, byte[] row) {
        if (stored == null) {
            return row;
        }
        try {
            byte[] before = rows.encode(stored.decode());
            return merge(stored, RowMerge.withoutRetired(rows.model(), stored.bytes()), before, row);
        } catch (CorruptRowException replacedWhole) {
            return row;
        }
    }

    private byte[] merge(StoredRow<K, R> stored, byte[] kept, byte[] before, byte[] after) {
        stored.envelopeToRewrite();
        return stored.reading(() -> RowMerge.merge(rows.model(), stored.key().subject(), kept, before, after));
    }

    private static ConflictException conflict(RowKey<?> key, String what, Call call) {
        return new ConflictException(
                call.message("the row " + what + " since its version was read. No row was changed"),
                key.subject(),
                null);
    }

    private static Draft put(byte[] row, @Nullable Long version, Lifetime lifetime) {
        return lifetime.isOver() ? Draft.REMOVE : new Draft.Put(row, version, lifetime, false);
    }
}
