package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.CodeBlock;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType.Scalar;
import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.ValueType;
import dev.tsubu.spi.Pack;
import dev.tsubu.spi.RowWriter;
import java.util.Set;

/** The code that encodes a struct, which is in the variable {@code row}. */
final class StructEncoder {
    private static final Set<String> SIZED_CHEAPLY = Set.of("Boolean", "Long", "Float", "Double", "Uuid", "Instant");

    private final Entries entries;
    private final Constants constants;
    private final ValueCode values;

    StructEncoder(Entries entries, Constants constants, ValueCode values) {
        this.entries = entries;
        this.constants = constants;
        this.values = values;
    }

    /** Returns statements that write the struct to {@code out}. */
    CodeBlock write() {
        return CodeBlock.builder()
                .add(entries.take())
                .addStatement(
                        "out.beginMap(entries, $S)", entries.struct().type().getSimpleName())
                .add(entries.each(this::writeKey, this::writeValue, CodeBlock.of("out.writeNil()")))
                .addStatement("out.end()")
                .build();
    }

    private CodeBlock writeKey(ColumnDef column) {
        return column.storedKey() instanceof StoredKey.Id id
                ? CodeBlock.of("out.writeLong($L)", Long.toString(id.id()))
                : CodeBlock.of("$L.write(out, $L)", constants.columns(entries.struct()), index(column));
    }

    private CodeBlock writeValue(ColumnDef column) {
        return values.write(
                column.type(), CodeBlock.of("$L", Names.local(column)), Names.label(entries.struct(), column));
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
                .add(entries.take())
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
