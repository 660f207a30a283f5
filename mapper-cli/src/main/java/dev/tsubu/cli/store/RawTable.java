package dev.tsubu.cli.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.CorruptRowException;
import dev.tsubu.Schema;
import dev.tsubu.internal.format.Format;
import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.row.Envelope;
import dev.tsubu.internal.row.Placeholder;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.internal.schema.StructDescriptor;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Chunks;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.ScanSupport.Scanned;
import dev.tsubu.spi.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One table's keys and undecoded rows. A key is the text that follows {@code model:}. Placeholders count as absent. */
public final class RawTable {
    private final @Nullable ModelDescriptor model;
    private final Store store;
    private final Driver driver;
    private final Rows<List<String>, RawMap> rows;

    RawTable(String name, @Nullable ModelDescriptor model, Store store, Driver driver) {
        DescribedCodec codec = new DescribedCodec(model);
        this.model = model;
        this.store = store;
        this.driver = driver;
        this.rows = new Rows<>(
                Schema.of(name, codec),
                codec,
                model == null ? undescribed(name) : model,
                store.settings().namespace(),
                store.settings().format(),
                null);
    }

    public String name() {
        return rows.model().name();
    }

    public @Nullable ModelDescriptor model() {
        return model;
    }

    public String storeName() {
        return driver.name();
    }

    public Format format() {
        return store.settings().format();
    }

    public boolean can(Capability capability) {
        return store.features().can(List.of(capability));
    }

    /** Returns what the key of every row starts with. */
    public String prefix() {
        return new String(rows.prefix(), UTF_8);
    }

    /** Returns the key with these parts, or throws {@link IllegalArgumentException} if the table can have none. */
    public String keyOf(List<String> parts) {
        return rows.keyOf(rows.codec().parseKey(parts)).text();
    }

    /** Reverses {@link #keyOf}, or returns null if that never gives this text. */
    public @Nullable List<String> partsOf(String key) {
        return rows.keyAt(key).key();
    }

    /** Reads distinct keys, and returns a row or null for each. Only memcached tells when a row expires. */
    public List<@Nullable RawRow> get(List<String> keys) {
        List<byte[]> whole = keys.stream().map(key -> rows.keyAt(key).bytes()).toList();
        List<@Nullable Item> items = new ArrayList<>();
        for (List<byte[]> part : Chunks.of(whole, Chunks.BATCH)) {
            run("get", call -> items.addAll(store.ask(call, () -> driver.getAllWithExpiry(part, call.deadline()))));
        }
        List<@Nullable RawRow> found = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            Item item = items.get(i);
            found.add(
                    item == null || Placeholder.is(item.value())
                            ? null
                            : new RawRow(keys.get(i), item, expiryOf(item)));
        }
        return found;
    }

    /** Hands over, in batches, all that is stored under the table's prefix. */
    public void scan(Consumer<List<RawRow>> action) {
        store.features().require("scan", List.of(Capability.SCAN));
        run("scan", call -> {
            var scan = store.scans().scan(rows.prefix());
            for (List<Scanned> batch = store.next(scan, call); batch != null; batch = store.next(scan, call)) {
                long now = store.settings().clock().millis();
                action.accept(batch.stream()
                        .filter(found -> !Placeholder.is(found.item().value()))
                        .map(found -> rowOf(found, now))
                        .toList());
            }
        });
    }

    /**
     * Returns a stored row in the native format, envelope and all.
     *
     * @throws CorruptRowException if the store's format cannot read it
     */
    public byte[] toNative(RawRow stored) {
        return rows.format().toNative(stored.item());
    }

    /** Returns a native row as this table's format stores it, or refuses it. */
    public RawRow fromNative(RawRow row) {
        Write put = rows.format().toPut(rows.keyAt(row.key()).bytes(), row.value(), null);
        byte[] value = put.value();
        return value == null ? row : new RawRow(row.key(), new Item(value, 0, put.flags()), row.expiresAt());
    }

    /**
     * Returns a native row without its stamp and its entry ids, which mean something only beside its store's indexes,
     * and with its version last. What is not a row comes back as it is.
     */
    public static byte[] detached(byte[] row) {
        try {
            Envelope envelope = Envelope.of(RawMap.parse(row));
            return envelope.equals(Envelope.EMPTY) ? row : new Envelope(envelope.version(), null, Map.of()).around(row);
        } catch (CorruptRowException notARow) {
            return row;
        }
    }

    Store store() {
        return store;
    }

    Rows<List<String>, RawMap> rows() {
        return rows;
    }

    <T> T call(String operation, Function<Call, T> body) {
        return store.events().call(operation, null, body);
    }

    void run(String operation, Consumer<Call> body) {
        call(operation, call -> {
            body.accept(call);
            return true;
        });
    }

    private long expiryOf(Item item) {
        Instant time = item.expiresAt();
        if (time == null) {
            return can(Capability.EXPIRY) ? RawRow.UNKNOWN : RawRow.NEVER;
        }
        return time.equals(Instant.MAX) ? RawRow.NEVER : time.toEpochMilli();
    }

    private RawRow rowOf(Scanned found, long now) {
        RowKey<List<String>> key = rows.keyAt(found.key());
        // Bytes that are not UTF-8 would read as the text of another key. No key holds a space.
        String text = key.key() == null && key.text().contains("\uFFFD") ? key.text() + " (not UTF-8)" : key.text();
        return new RawRow(text, found.item(), found.ttlMillis() == 0 ? RawRow.NEVER : now + found.ttlMillis());
    }

    /** Returns a model that has only a text key, which the Perl formats need in order to take any key. */
    private static ModelDescriptor undescribed(String name) {
        ColumnDescriptor key = new ColumnDescriptor(
                "#key",
                new StoredKey.Id(Long.MAX_VALUE),
                StoredType.Scalar.STRING,
                true,
                ColumnDescriptor.Nullness.REQUIRED,
                null);
        StructDescriptor row = new StructDescriptor(false, false, List.of(key), List.of());
        return new ModelDescriptor(name, true, false, null, null, row, List.of(), Map.of(), Map.of(), Map.of());
    }
}
