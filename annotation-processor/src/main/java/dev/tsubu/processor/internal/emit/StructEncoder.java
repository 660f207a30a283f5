package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.CodeBlock;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType.Scalar;
import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.Container;
import dev.tsubu.processor.internal.model.Slot;
import dev.tsubu.processor.internal.model.ValueType;
import dev.tsubu.spi.Pack;
import dev.tsubu.spi.RowWriter;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The code that encodes a struct, which is in the variable {@code row}. */
final class StructEncoder {
    private static final Set<String> SIZED_CHEAPLY = Set.of("Boolean", "Long", "Float", "Double", "Uuid", "Instant");

    private final Entries entries;
    private final Constants constants;
    private final ValueCode values;
    private final FieldAccess fields;

    StructEncoder(Entries entries, Constants constants, ValueCode values, FieldAccess fields) {
        this.entries = entries;
        this.constants = constants;
        this.values = values;
        this.fields = fields;
    }

    /**
     * Returns statements that write the struct to {@code out}.
     *
     * @param read gives the call that reads the struct from a reader
     */
    CodeBlock write(UnaryOperator<CodeBlock> read) {
        List<ColumnDef> sortable = entries.columns().stream()
                .filter(column -> Container.of(column.type())
                        .filter(Container::mayBeSorted)
                        .isPresent())
                .toList();
        CodeBlock.Builder code = entries.take(fields).toBuilder();
        if (!sortable.isEmpty()) {
            code.addStatement("int start = out.size()");
        }
        code.addStatement("out.beginMap(entries, $S)", entries.struct().type().getSimpleName())
                .add(entries.each(this::writeKey, this::writeValue, CodeBlock.of("out.writeNil()")))
                .addStatement("out.end()");
        sortable.forEach(column -> code.add(checkOrder(column, read.apply(CodeBlock.of("out.readerFrom(start)")))));
        return code.build();
    }

    private CodeBlock checkOrder(ColumnDef column, CodeBlock readBack) {
        String order = constants.sortOrder(entries.struct(), column);
        CodeBlock value = fields.get(column, readBack);
        if (column.slot().presence() == Slot.Presence.OPTIONAL) {
            value = CodeBlock.of("$T.orNull($L)", RowWriter.class, value);
        }
        return CodeBlock.builder()
                .beginControlFlow("if ($L.isInDoubt($L))", order, Names.local(column))
                .addStatement("$L.check($L, () -> $L)", order, Names.local(column), value)
                .endControlFlow()
                .build();
    }

    private CodeBlock writeKey(ColumnDef column) {
        return column.storedKey() instanceof StoredKey.Id id
                ? CodeBlock.of("out.writeLong($L)", Long.toString(id.id()))
                : CodeBlock.of("$L.write(out, $L)", constants.columns(entries.struct()), index(column));
    }

    private CodeBlock writeValue(ColumnDef column) {
        return values.write(
                Entries.slot(column).type(),
                CodeBlock.of("$L", Names.local(column)),
                Names.label(entries.struct(), column));
    }

    /** Returns whether the size is known without encoding any text, so that {@link #pack} beats a scratch buffer. */
    boolean canPack() {
        return entries.columns().stream()
                .map(ColumnDef::type)
                .allMatch(type -> type instanceof ValueType.EnumOf
                        || (type instanceof ValueType.Simple simple
                                && SIZED_CHEAPLY.contains(ScalarCode.family(simple.scalar()))));
    }

    /** Returns statements that return the struct in an array of exactly its size. */
    CodeBlock pack() {
        return CodeBlock.builder()
                .add(entries.take(fields))
                .addStatement("int size = $T.sizeOfMapHeader(entries)", Pack.class)
                .add(entries.each(StructEncoder::sizeOfKey, this::sizeOfValue, CodeBlock.of("size += 1")))
                .addStatement("byte[] bytes = new byte[size]")
                .addStatement("int at = $T.putMapHeader(bytes, 0, entries)", Pack.class)
                .add(entries.each(this::putKey, this::putValue, CodeBlock.of("at = $T.putNil(bytes, at)", Pack.class)))
                .addStatement("return bytes")
                .build();
    }

    private static CodeBlock sizeOfKey(ColumnDef column) {
        RowWriter key = new RowWriter();
        if (column.storedKey() instanceof StoredKey.Id id) {
            key.writeLong(id.id());
        } else {
            key.writeString(column.name());
        }
        return CodeBlock.of("size += $L", Integer.toString(key.toByteArray().length));
    }

    private CodeBlock sizeOfValue(ColumnDef column) {
        if (column.type() instanceof ValueType.EnumOf enumOf) {
            return CodeBlock.of("size += $L.sizeOf($L)", constants.enumCodec(enumOf), Names.local(column));
        }
        Scalar scalar = ((ValueType.Simple) column.type()).scalar();
        return switch (scalar) {
            case BOOLEAN -> CodeBlock.of("size += 1");
            case FLOAT -> CodeBlock.of("size += 5");
            case DOUBLE -> CodeBlock.of("size += 9");
            case UUID -> CodeBlock.of("size += 18");
            default ->
                CodeBlock.of("size += $T.sizeOf$L($L)", Pack.class, ScalarCode.family(scalar), Names.local(column));
        };
    }

    private CodeBlock putKey(ColumnDef column) {
        return column.storedKey() instanceof StoredKey.Id id
                ? CodeBlock.of("at = $T.putLong(bytes, at, $L)", Pack.class, Long.toString(id.id()))
                : CodeBlock.of("at = $L.put(bytes, at, $L)", constants.columns(entries.struct()), index(column));
    }

    private CodeBlock putValue(ColumnDef column) {
        if (column.type() instanceof ValueType.EnumOf enumOf) {
            return CodeBlock.of("at = $L.put(bytes, at, $L)", constants.enumCodec(enumOf), Names.local(column));
        }
        String family = ScalarCode.family(((ValueType.Simple) column.type()).scalar());
        return CodeBlock.of("at = $T.put$L(bytes, at, $L)", Pack.class, family, Names.local(column));
    }

    private int index(ColumnDef column) {
        return entries.struct().columns().indexOf(column);
    }
}
