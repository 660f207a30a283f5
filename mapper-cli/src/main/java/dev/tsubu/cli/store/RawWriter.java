package dev.tsubu.cli.store;

import dev.tsubu.CorruptRowException;
import dev.tsubu.MapperException;
import dev.tsubu.internal.commit.WriteOutcome;
import dev.tsubu.internal.index.MetaCache;
import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.plan.Draft;
import dev.tsubu.internal.plan.Drafts;
import dev.tsubu.internal.plan.Intent;
import dev.tsubu.internal.plan.Lifetime;
import dev.tsubu.internal.row.Envelope;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import dev.tsubu.internal.store.Store;
import dev.tsubu.internal.table.TableParts;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Write;
import dev.tsubu.spi.WriteResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes batches of undecoded rows that have distinct keys. A row whose time has passed is not applied, and leaves
 * its key as it is. For one thread.
 */
public final class RawWriter {
    private final RawTable table;
    private final Rows<List<String>, RawMap> rows;
    private final Store store;
    private final Drafts<List<String>, RawMap> drafts;
    private @Nullable TableParts<List<String>, RawMap> parts;

    /** Refuses a model whose version or expiry the store cannot keep. */
    public RawWriter(RawTable table) {
        this.table = table;
        this.rows = table.rows();
        this.store = table.store();
        this.drafts = TableParts.draftsOf(rows, store);
    }

    /** Refuses a model whose indexes the store cannot keep. It does no I/O. */
    public void checkIndexes() {
        parts();
    }

    /** Refuses a row, given as it is to be stored, that the store cannot hold. It does no I/O. */
    public void check(RawRow stored) {
        if (stored.value().length == 0 || Placeholder.is(stored.value())) {
            throw new IllegalArgumentException("it is empty or a placeholder, not a row");
        }
        Lifetime lifetime = lifetimeOf(stored, table::toNative);
        if (lifetime != null) {
            if (lifetime.ttl() != null) {
                store.features().require("a row that expires", List.of(Capability.EXPIRY));
            }
            table.run("write", call -> store.check(putOf(stored, lifetime), call, stored.key()));
        }
    }

    /** Stores native rows as an application's writer does, so that the indexes of the table's model follow. */
    public List<WriteResult> put(List<RawRow> batch) {
        boolean versions = table.format().isNative()
                && store.features().can(List.of(Capability.INSERT, Capability.COMPARE_AND_SET));
        List<Intent<List<String>, RawMap>> intents = new ArrayList<>();
        return writeLiving(
                batch,
                RawRow::value,
                (row, lifetime) -> {
                    byte[] value = RawTable.detached(row.value());
                    RowKey<List<String>> key = rows.keyAt(row.key());
                    Intent.Edit<List<String>, RawMap> edit =
                            stored -> new Draft.Put(value, versionOver(stored, value), lifetime, false);
                    intents.add(versions ? Intent.reading(key, edit) : Intent.blind(key, edit));
                },
                () -> table.call("write", call -> parts().writeLoop().runAll(intents, call)).stream()
                        .map(RawWriter::resultOf)
                        .toList());
    }

    /** Stores rows byte for byte, and touches no index. */
    public List<WriteResult> putExactly(List<RawRow> batch) {
        List<Write> puts = new ArrayList<>();
        return writeLiving(
                batch,
                table::toNative,
                (row, lifetime) -> puts.add(putOf(row, lifetime)),
                () -> table.call("write", call -> store.writeAll(puts, call)));
    }

    private List<WriteResult> writeLiving(
            List<RawRow> batch,
            Function<RawRow, byte[]> toNative,
            BiConsumer<RawRow, Lifetime> add,
            Supplier<List<WriteResult>> send) {
        List<Boolean> living = new ArrayList<>();
        for (RawRow row : batch) {
            Lifetime lifetime = lifetimeOf(row, toNative);
            living.add(lifetime != null);
            if (lifetime != null) {
                add.accept(row, lifetime);
            }
        }
        var results = (living.contains(true) ? send.get() : List.<WriteResult>of()).iterator();
        return living.stream()
                .map(sent -> sent ? results.next() : WriteResult.of(false))
                .toList();
    }

    private TableParts<List<String>, RawMap> parts() {
        if (parts == null) {
            parts = TableParts.of(rows, store, new MetaCache(rows, store));
        }
        return parts;
    }

    /** Returns how long a row has to live, or null if its time has passed. */
    private @Nullable Lifetime lifetimeOf(RawRow row, Function<RawRow, byte[]> toNative) {
        if (row.expiresAt() == RawRow.UNKNOWN && rows.expire()) {
            return drafts.copy(toNative.apply(row)) instanceof Draft.Put put ? put.lifetime() : null;
        }
        if (row.expiresAt() == RawRow.UNKNOWN || row.expiresAt() == RawRow.NEVER) {
            return new Lifetime(null, false);
        }
        long now = store.settings().clock().millis();
        return row.expiresAt() > now ? new Lifetime(Duration.ofMillis(row.expiresAt() - now), false) : null;
    }

    private Write putOf(RawRow row, Lifetime lifetime) {
        Write put = Write.put(rows.keyAt(row.key()).bytes(), row.value())
                .withFlags(row.item().flags());
        return lifetime.ttl() == null ? put : put.expiringIn(lifetime.ttl());
    }

    /** Returns the row's own version, unless that would hide the change from one who has read the stored row. */
    private @Nullable Long versionOver(@Nullable StoredRow<List<String>, RawMap> stored, byte[] row) {
        Long given = versionOf(row);
        Long old = stored == null ? null : stored.envelopeIfReadable().version();
        if (stored == null || (old == null && !rows.model().versioned())) {
            return given;
        }
        boolean same = Arrays.equals(columnsOf(stored.item().value()), columnsOf(row));
        if (same && old == null) {
            return given;
        }
        // Tsubu 0.1.0 reads a row without a version as 1.
        long least = (old == null ? 1 : old) + (same ? 0 : 1);
        return given == null ? least : Math.max(given, least);
    }

    private static @Nullable Long versionOf(byte[] row) {
        try {
            return Envelope.of(RawMap.parse(row)).version();
        } catch (CorruptRowException notARow) {
            return null;
        }
    }

    private static byte[] columnsOf(byte[] row) {
        try {
            return Envelope.EMPTY.around(row);
        } catch (CorruptRowException notARow) {
            return row;
        }
    }

    private static WriteResult resultOf(WriteOutcome outcome) {
        MapperException failure = outcome.failure();
        return failure == null ? WriteResult.of(true) : WriteResult.failed(failure);
    }
}
