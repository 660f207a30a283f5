package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.CodeBlock;
import dev.tsubu.processor.internal.model.Access;
import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.ColumnDef.Role;
import dev.tsubu.processor.internal.model.Container;
import dev.tsubu.processor.internal.model.Slot;
import dev.tsubu.processor.internal.model.StructDef;
import dev.tsubu.processor.internal.model.ValueType;
import dev.tsubu.spi.RowWriter;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** The entries of a struct's map, in the order that they are written, and the rules for the null ones. */
record Entries(StructDef struct, List<ColumnDef> columns) {
    static Entries of(StructDef struct, boolean stripKeys) {
        return new Entries(
                struct,
                struct.columns().stream()
                        .filter(column -> !(stripKeys && column.role() == Role.KEY))
                        .sorted(Comparator.comparing(column -> column.role() == Role.VERSION))
                        .toList());
    }

    /**
     * Returns the slot that a column is read and written as. A class's sorted set or map is read unsorted, since its
     * comparator is known only once there is an instance.
     */
    static Slot slot(ColumnDef column) {
        return column.access().route() != Access.Route.ACCESSOR
                        && column.container().filter(Container::isSorted).isPresent()
                ? new Slot(
                        ((ValueType.Elements) column.type()).unsorted(),
                        column.slot().presence())
                : column.slot();
    }

    /** Declares a variable for each column, so that each is fetched once, and counts {@code entries}. */
    CodeBlock take(FieldAccess fields) {
        CodeBlock.Builder code = FieldAccess.refuseSubclass(struct).toBuilder();
        for (ColumnDef column : columns) {
            if (column.role() == Role.VERSION && column.slot().presence() != Slot.Presence.PRIMITIVE) {
                code.addStatement(
                        "long $L = $T.versionOf($L)", Names.local(column), RowWriter.class, fields.get(column));
            } else {
                code.add(ValueCode.take(
                        column.slot(), Names.local(column), fields.get(column), Names.label(struct, column)));
            }
        }
        long always = columns.stream().filter(column -> !omitsNull(column)).count();
        code.addStatement("int entries = $L", Long.toString(always));
        columns.stream()
                .filter(this::omitsNull)
                .forEach(column -> code.addStatement("entries += $L == null ? 0 : 1", Names.local(column)));
        return code.build();
    }

    /** Returns, for each entry that is written, the statements for its key and then for its value or for nil. */
    CodeBlock each(Function<ColumnDef, CodeBlock> key, Function<ColumnDef, CodeBlock> value, CodeBlock nil) {
        CodeBlock.Builder code = CodeBlock.builder();
        for (ColumnDef column : columns) {
            CodeBlock keyCode = ValueCode.statement(key.apply(column));
            CodeBlock valueCode = ValueCode.statement(value.apply(column));
            if (omitsNull(column)) {
                code.add(ValueCode.unlessNull(
                        Names.local(column), keyCode.toBuilder().add(valueCode).build(), CodeBlock.of("")));
            } else if (writesNull(column)) {
                code.add(keyCode).add(ValueCode.unlessNull(Names.local(column), valueCode, ValueCode.statement(nil)));
            } else {
                code.add(keyCode).add(valueCode);
            }
        }
        return code.build();
    }

    /** Returns whether the column is left out when it is null. */
    boolean omitsNull(ColumnDef column) {
        return struct.ignoreNull() && writesNull(column) && column.defaultValue() == null;
    }

    /** A null version is written as 0. */
    private static boolean writesNull(ColumnDef column) {
        return column.slot().takesNil() && column.role() != Role.VERSION;
    }
}
