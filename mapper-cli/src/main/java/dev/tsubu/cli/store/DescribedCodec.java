package dev.tsubu.cli.store;

import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.spi.Codec;
import dev.tsubu.spi.KeyParts;
import dev.tsubu.spi.RowReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a generated codec that writers and indexes need, worked out from a descriptor. A key is its parts. */
final class DescribedCodec implements Codec<List<String>, RawMap> {
    private final @Nullable ModelDescriptor model;

    DescribedCodec(@Nullable ModelDescriptor model) {
        this.model = model;
    }

    @Override
    public byte[] encode(RawMap row) {
        return row.toBytes();
    }

    /** Fills in what absent scalars and constants read as, since that is what an index holds for them. */
    @Override
    public RawMap decode(@Nullable List<String> key, RowReader in) {
        RawMap row = RawMap.parse(in.readRaw());
        if (model != null) {
            ColumnText text = new ColumnText(model);
            for (ColumnDescriptor column : model.row().columns()) {
                if (column.isMissing(row.get(column.storedKey()))) {
                    column.fallback()
                            .flatMap(fallback -> text.parse(column.type(), fallback))
                            .ifPresent(fallback -> row.put(column.storedKey(), fallback));
                }
            }
        }
        return row;
    }

    @Override
    public List<String> keyParts(List<String> key) {
        return key;
    }

    @Override
    public List<String> parseKey(List<String> parts) {
        if (model != null) {
            List<ColumnDescriptor> columns = model.keyColumns();
            KeyParts.expect(parts, columns.size());
            for (int i = 0; i < parts.size(); i++) {
                ColumnDescriptor column = columns.get(i);
                if (new ColumnText(model).ofKeyPart(column.type(), parts.get(i)).isEmpty()) {
                    throw new IllegalArgumentException("The key column " + column.name() + " is not of its type");
                }
            }
        }
        return parts;
    }

    @Override
    public List<String> keyOf(RawMap row) {
        throw new UnsupportedOperationException("An undecoded row always comes with its key");
    }

    @Override
    public byte[] encodeColumn(String column, Object value) {
        throw new UnsupportedOperationException("A table without generated code has no finders");
    }
}
