package dev.tsubu.cli.store;

import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ColumnDescriptor.Nullness;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.spi.Codec;
import dev.tsubu.spi.KeyParts;
import dev.tsubu.spi.RowReader;
import java.util.List;
import java.util.Optional;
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
                RawValue value = row.get(column.storedKey());
                if (value == null || (value.kind() == ValueKind.NIL && column.nullness() != Nullness.NULLABLE)) {
                    fallbackOf(column)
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

    private static Optional<String> fallbackOf(ColumnDescriptor column) {
        if (column.defaultValue() != null || column.nullness() != Nullness.PRIMITIVE) {
            return Optional.ofNullable(column.defaultValue());
        }
        StoredType type = column.type();
        return Optional.of(type == StoredType.Scalar.BOOLEAN ? "false" : type == StoredType.Scalar.CHAR ? "\0" : "0");
    }
}
