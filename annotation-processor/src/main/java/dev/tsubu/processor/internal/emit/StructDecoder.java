package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.ColumnDef.Role;
import dev.tsubu.processor.internal.model.Slot;
import dev.tsubu.processor.internal.model.StructDef;
import dev.tsubu.spi.DerivedVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;

/** The code that reads a struct from {@code in} and returns it. A row's key is in the variable {@code key}. */
final class StructDecoder {
    /** Reading in order doubles a method, and HotSpot compiles none that is over 8,000 bytes. */
    private static final int MOST_READ_IN_ORDER = 64;

    private final Entries entries;
    private final StructDef struct;
    private final String columns;
    private final ValueCode values;

    StructDecoder(Entries entries, Constants constants, ValueCode values) {
        this.entries = entries;
        this.struct = entries.struct();
        this.columns = constants.columns(struct);
        this.values = values;
    }

    CodeBlock read() {
        CodeBlock.Builder code = CodeBlock.builder();
        for (ColumnDef column : entries.columns()) {
            CodeBlock absent = ValueCode.absent(column.slot());
            code.addStatement("$T $L = $L", JavaTypes.declared(column.slot()), Names.local(column), absent);
            if (hasFallback(column)) {
                code.addStatement("boolean $L = false", seen(column));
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
        return code.add(construct())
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
        if (!hasFallback(column)) {
            return CodeBlock.of("case $L -> $L", index(column), assign(column));
        }
        return CodeBlock.builder()
                .beginControlFlow("case $L ->", index(column))
                .add(assign(column))
                .endControlFlow()
                .build();
    }

    private CodeBlock assign(ColumnDef column) {
        CodeBlock read = CodeBlock.of("$L = $L;\n", Names.local(column), values.read(column.slot()));
        return hasFallback(column) ? CodeBlock.of("$L$L = true;\n", read, seen(column)) : read;
    }

    /** Returns what fills in, or refuses, a column that the row lacked. */
    private CodeBlock complete(ColumnDef column) {
        CodeBlock.Builder code = CodeBlock.builder();
        String local = Names.local(column);
        if (!entries.columns().contains(column)) {
            code.addStatement("$T $L = $L", JavaTypes.declared(column.slot()), local, fallback(column));
        } else if (hasFallback(column)) {
            code.beginControlFlow("if (!$L)", seen(column))
                    .addStatement("$L = $L", local, fallback(column))
                    .endControlFlow();
        } else if (column.slot().presence() == Slot.Presence.REQUIRED) {
            code.addStatement("in.required($L, $L, $L)", local, columns, index(column));
        }
        return code.build();
    }

    private static boolean hasFallback(ColumnDef column) {
        return column.role() == Role.KEY || column.role() == Role.VERSION || column.defaultValue() != null;
    }

    private CodeBlock fallback(ColumnDef column) {
        if (column.role() == Role.VERSION) {
            return CodeBlock.of("$T.of(in)", DerivedVersion.class);
        }
        if (column.defaultValue() != null) {
            return values.defaultValue(column.slot(), column.defaultValue());
        }
        String part = struct.columns(Role.KEY).size() > 1 ? "." + Names.keyComponent(column) + "()" : "";
        return CodeBlock.of("in.required(key, $L, $L)$L", columns, index(column), part);
    }

    private CodeBlock construct() {
        ClassName type = ClassName.get(struct.type());
        CodeBlock create = newInstance(struct);
        if (struct.constructorFields().size() == struct.columns().size()) {
            return CodeBlock.of("return $L;\n", create);
        }
        CodeBlock.Builder code = CodeBlock.builder().addStatement("$T row = $L", type, create);
        for (ColumnDef column : struct.columns()) {
            Element setter = column.setter();
            if (setter != null) {
                String format = setter.getKind() == ElementKind.METHOD ? "row.$L($L)" : "row.$L = $L";
                code.addStatement(format, setter.getSimpleName(), Names.local(column));
            }
        }
        return code.addStatement("return row").build();
    }

    /** Returns the call of a struct's constructor with its columns' variables. */
    static CodeBlock newInstance(StructDef struct) {
        CodeBlock arguments = struct.constructorFields().stream()
                .flatMap(field -> struct.columns().stream()
                        .filter(column -> column.field().equals(field)))
                .map(column -> CodeBlock.of("$L", Names.local(column)))
                .collect(CodeBlock.joining(",$W"));
        return CodeBlock.of("new $T($L)", ClassName.get(struct.type()), arguments);
    }

    private static String seen(ColumnDef column) {
        return column.fieldName() + "Seen";
    }

    private int index(ColumnDef column) {
        return struct.columns().indexOf(column);
    }
}
