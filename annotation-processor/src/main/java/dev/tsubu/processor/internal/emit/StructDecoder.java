package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.CodeBlock;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.ColumnDef.Role;
import dev.tsubu.processor.internal.model.ModelDef;
import dev.tsubu.processor.internal.model.Slot;
import dev.tsubu.processor.internal.model.StructDef;
import dev.tsubu.spi.DerivedVersion;

/** The code that reads a struct from {@code in} and returns it. A row's key is in the variable {@code key}. */
final class StructDecoder {
    /** Reading in order doubles a method, and HotSpot compiles none that is over 8,000 bytes. */
    private static final int MOST_READ_IN_ORDER = 64;

    private final Entries entries;
    private final StructDef struct;
    private final String columns;
    private final ValueCode values;
    private final Construction construction;

    StructDecoder(ModelDef model, Entries entries, Constants constants, ValueCode values, FieldAccess fields) {
        this.entries = entries;
        this.struct = entries.struct();
        this.columns = constants.columns(struct);
        this.values = values;
        // An index entry and an expiry are made from the stored bytes, and the row must agree with them.
        this.construction = new Construction(
                struct,
                fields,
                column -> column.role() == Role.PLAIN
                        && column.defaultValue() == null
                        && !entries.omitsNull(column)
                        && !model.isInAnIndex(column),
                this::require);
    }

    CodeBlock read() {
        CodeBlock.Builder code = CodeBlock.builder();
        for (ColumnDef column : entries.columns()) {
            CodeBlock absent = ValueCode.absent(column.slot());
            code.addStatement("$T $L = $L", JavaTypes.declared(Entries.slot(column)), Names.local(column), absent);
            if (notesPresence(column)) {
                code.addStatement("boolean $L = false", Names.seen(column));
            }
        }
        code.addStatement("int column = -1")
                .beginControlFlow("try")
                .addStatement("int left = in.beginMap()")
                .add(readInOrder())
                .beginControlFlow("for (; left > 0; left--)")
                .addStatement("column = in.readKey($L)", columns)
                .beginControlFlow("switch (column)");
        entries.columns().forEach(column -> code.add(readCase(column)));
        code.addStatement("default -> in.skipValue()")
                .endControlFlow()
                .addStatement("column = -1")
                .endControlFlow()
                .addStatement("in.end()");
        struct.columns().forEach(column -> code.add(complete(column)));
        return code.add(construction.build())
                .nextControlFlow("catch ($T | $T e)", Exception.class, AssertionError.class)
                .addStatement("throw in.failure(e, $L, column)", columns)
                .endControlFlow()
                .build();
    }

    /** Returns what reads the leading columns that have one-byte ids, with no lookup and no jump through a table. */
    private CodeBlock readInOrder() {
        CodeBlock.Builder code = CodeBlock.builder();
        for (ColumnDef column : entries.columns()) {
            if (entries.columns().size() > MOST_READ_IN_ORDER
                    || !(column.storedKey() instanceof StoredKey.Id id && id.id() > 0 && id.id() <= Byte.MAX_VALUE)) {
                break;
            }
            code.beginControlFlow("if (left > 0 && in.tryReadId($L))", Long.toString(id.id()))
                    .addStatement("column = $L", index(column))
                    .add(assign(column))
                    .addStatement("left--")
                    .endControlFlow();
        }
        return code.isEmpty()
                ? code.build()
                : CodeBlock.of(
                        "// Most rows hold these columns in this order. The loop reads whatever else there is.\n$Lcolumn = -1;\n",
                        code.build());
    }

    private CodeBlock readCase(ColumnDef column) {
        if (!notesPresence(column)) {
            return CodeBlock.of("case $L -> $L", index(column), assign(column));
        }
        return CodeBlock.builder()
                .beginControlFlow("case $L ->", index(column))
                .add(assign(column))
                .endControlFlow()
                .build();
    }

    private CodeBlock assign(ColumnDef column) {
        CodeBlock value =
                column.isIntVersion() ? asInt(CodeBlock.of("in.readLong()")) : values.read(Entries.slot(column));
        CodeBlock read = CodeBlock.of("$L = $L;\n", Names.local(column), value);
        return notesPresence(column) ? CodeBlock.of("$L$L = true;\n", read, Names.seen(column)) : read;
    }

    /** Returns what fills in, or refuses, a column that the row lacked. */
    private CodeBlock complete(ColumnDef column) {
        CodeBlock.Builder code = CodeBlock.builder();
        String local = Names.local(column);
        if (!entries.columns().contains(column)) {
            code.addStatement("$T $L = $L", JavaTypes.declared(column.slot()), local, fallback(column));
        } else if (hasFallback(column)) {
            code.beginControlFlow("if (!$L)", Names.seen(column))
                    .addStatement("$L = $L", local, fallback(column))
                    .endControlFlow();
        } else if (!construction.keepsInitial(column)) {
            code.add(require(column, CodeBlock.of("$L", local)));
        }
        return code.build();
    }

    private CodeBlock require(ColumnDef column, CodeBlock value) {
        return column.slot().presence() == Slot.Presence.REQUIRED
                ? CodeBlock.of("in.required($L, $L, $L);\n", value, columns, index(column))
                : CodeBlock.of("");
    }

    private boolean notesPresence(ColumnDef column) {
        return hasFallback(column) || construction.keepsInitial(column);
    }

    private static boolean hasFallback(ColumnDef column) {
        return column.role() == Role.KEY || column.role() == Role.VERSION || column.defaultValue() != null;
    }

    private CodeBlock fallback(ColumnDef column) {
        if (column.role() == Role.VERSION) {
            CodeBlock derived = CodeBlock.of("$T.of(in)", DerivedVersion.class);
            return column.isIntVersion() ? asInt(derived) : derived;
        }
        if (column.defaultValue() != null) {
            return values.defaultValue(Entries.slot(column), column.defaultValue());
        }
        String part = struct.columns(Role.KEY).size() > 1 ? "." + Names.keyComponent(column) + "()" : "";
        return CodeBlock.of("in.required(key, $L, $L)$L", columns, index(column), part);
    }

    static CodeBlock asInt(CodeBlock version) {
        return CodeBlock.of("$T.asInt($L)", DerivedVersion.class, version);
    }

    private int index(ColumnDef column) {
        return struct.columns().indexOf(column);
    }
}
