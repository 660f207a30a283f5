package dev.tsubu.internal.format.perl;

import static dev.tsubu.internal.format.perl.FromPerl.next;
import static dev.tsubu.internal.format.perl.PerlRows.isPerlRow;

import dev.tsubu.CorruptRowException;
import dev.tsubu.LimitExceededException;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.internal.format.RowFormat;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.spi.Item;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.RowWriter;
import dev.tsubu.spi.Write;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keys and rows as Perl's Data::Model stores them: unescaped keys, and a map behind one magic byte. */
final class DataModelFormat implements RowFormat {
    private static final int SERIALISED = 1;
    private static final int GZIPPED = 2;
    private static final int MAX_KEY_BYTES = 250;

    private final ModelDescriptor model;
    private final PerlKeys keys;
    private final FromPerl fromPerl;
    private final ToPerl toPerl;

    DataModelFormat(ModelDescriptor model, ToPerl toPerl) {
        this.model = model;
        this.keys = new PerlKeys(model, toPerl.option);
        this.fromPerl = new FromPerl(model);
        this.toPerl = toPerl;
    }

    @Override
    public String joinKey(List<String> parts) {
        return keys.join(parts);
    }

    @Override
    public List<String> splitKey(String joined) {
        return keys.split(joined);
    }

    @Override
    public void requireWritableKey(List<String> parts) {
        keys.requireWritable(parts);
    }

    @Override
    public byte[] toNative(Item stored) {
        byte[] value = unwrap(stored);
        return isPerlRow(value) ? FromPerl.toMap(readPerlRow(value)).bytes() : value;
    }

    @Override
    public Write toPut(byte[] key, byte[] row, @Nullable Item base) {
        if (key.length > MAX_KEY_BYTES) {
            throw new LimitExceededException("A key of table '" + model.name() + "' is " + key.length + " bytes, and"
                    + " format=" + toPerl.option + " allows " + MAX_KEY_BYTES + ": Perl does not shorten keys");
        }
        byte[] value = pack(row, base == null ? Map.of() : entriesIfReadable(base));
        // A row that came compressed may fit the store only so.
        if (base != null && base.flags() == GZIPPED) {
            byte[] compressed = Gzip.compress(value);
            if (compressed.length < value.length) {
                return Write.put(key, compressed).withFlags(GZIPPED);
            }
        }
        return Write.put(key, value);
    }

    private Map<RawValue, FromPerl.Entry> entriesIfReadable(Item stored) {
        try {
            byte[] value = unwrap(stored);
            return isPerlRow(value) ? readPerlRow(value) : Map.of();
        } catch (CorruptRowException replacedByAPut) {
            return Map.of();
        }
    }

    private static byte[] unwrap(Item stored) {
        int flags = stored.flags();
        if (flags == 0 || flags == GZIPPED) {
            return flags == 0 ? stored.value() : Gzip.expand(stored.value());
        }
        String why = (flags & SERIALISED) != 0
                ? "which mark Perl's Storable or Java's serialisation, and those are never read. In Perl, set"
                        + " serializer => 'Default'"
                : "but only 0 (plain) and 2 (gzip) can be read. In Perl, leave the client's utf8 option off";
        throw new CorruptRowException("it has flags " + Integer.toUnsignedString(flags) + ", " + why);
    }

    private Map<RawValue, FromPerl.Entry> readPerlRow(byte[] value) {
        RowReader in = new RowReader(value);
        in.skipValue(); // The magic byte is a whole value, an integer, to MessagePack.
        Map<RawValue, FromPerl.Entry> entries = fromPerl.readRow(in);
        in.expectEnd();
        return entries;
    }

    private byte[] pack(byte[] row, Map<RawValue, FromPerl.Entry> old) {
        SortedMap<String, List<RawValue>> entries = new TreeMap<>();
        RowReader in = new RowReader(row);
        for (int left = in.readMapHeader(); left > 0; left--) {
            RawValue key = next(in);
            RawValue value = next(in);
            String keyText = Objects.requireNonNull(PerlScalar.text(key));
            Function<String, RuntimeException> refusal = what -> cannotStore(keyText, what);
            if (key.kind() == ValueKind.INTEGER && keyText.startsWith("-")) {
                throw new UnsupportedByStoreException("Cannot write a row of table '" + model.name() + "' in format="
                        + toPerl.option + ": it has a version or index entries, which Perl would drop. Update it in"
                        + " the native format, or delete it first");
            }
            FromPerl.Entry was = old.get(key);
            boolean keep = was != null && was.typed().equals(value) && toPerl.reads(was.packed());
            RawValue packed = was != null && keep ? was.packed() : toPerl.pack(value, refusal);
            if (toPerl == ToPerl.PURE && !keep && fromPerl.isConstantWithLeadingZero(keyText, value)) {
                throw refusal.apply("an enum constant that is stored with leading zeros: it would write the constant"
                        + " back as a number, which is none. Give the constant another stored name");
            }
            if (entries.put(keyText, List.of(toPerl.pack(key, refusal), packed)) != null) {
                throw cannotStore(keyText, "a name and an id that are the same digits. Change one");
            }
        }
        RowWriter out = new RowWriter();
        out.writeLong(PerlRows.MAGIC);
        out.writeMapHeader(entries.size());
        entries.values().forEach(entry -> entry.forEach(part -> out.writeRaw(part.bytes())));
        return out.toByteArray();
    }

    private UnsupportedByStoreException cannotStore(String keyText, String what) {
        String column = model.row().columns().stream()
                .filter(declared -> PerlScalar.text(declared.storedKey()).equals(keyText))
                .map(declared -> "column " + declared.name())
                .findFirst()
                .orElse("an unknown column");
        return new UnsupportedByStoreException("Cannot write " + column + " of table '" + model.name() + "' in format="
                + toPerl.option + ": Perl cannot read " + what);
    }
}
