package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.tsubu.internal.schema.StoredType.Scalar;
import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.Container;
import dev.tsubu.processor.internal.model.Creation;
import dev.tsubu.processor.internal.model.Slot.Presence;
import dev.tsubu.processor.internal.model.StructDef;
import dev.tsubu.processor.internal.model.ValueType;
import dev.tsubu.spi.Containers;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * The code that makes a record or class out of its columns' variables, and returns it.
 *
 * <p>A class ends up with exactly those values in its fields, whatever its constructor does. The exception is a column
 * that {@link #keepsInitial} and whose {@link Names#seen} variable is false.
 */
final class Construction {
    private final StructDef struct;
    private final Creation creation;
    private final FieldAccess fields;
    private final Predicate<ColumnDef> mayKeepInitial;
    private final BiFunction<ColumnDef, CodeBlock, CodeBlock> checkInitial;

    /** Creates the code; {@code checkInitial} gives statements, if any, that check a column's initial value. */
    Construction(
            StructDef struct,
            FieldAccess fields,
            Predicate<ColumnDef> mayKeepInitial,
            BiFunction<ColumnDef, CodeBlock, CodeBlock> checkInitial) {
        this.struct = struct;
        this.creation = struct.creation();
        this.fields = fields;
        this.mayKeepInitial = mayKeepInitial;
        this.checkInitial = checkInitial;
    }

    /** Returns whether the column, if it is absent, gets the value that the class would give it. */
    boolean keepsInitial(ColumnDef column) {
        return mayKeepInitial.test(column)
                && (!isPassed(column)
                        || column.access().lombokDefault()
                        || creation.kotlin()
                        || (creation.shortest() != null && !creation.shortest().takes(column)));
    }

    CodeBlock build() {
        if (struct.isRecord()) {
            return CodeBlock.of("return $L;\n", newInstance(creation.constructor()));
        }
        CodeBlock.Builder code = CodeBlock.builder();
        struct.columns().stream()
                .filter(column -> column.access().lombokDefault())
                .forEach(column -> code.add(applyLombokDefault(column)));
        code.add(takeFromAnotherInstance());
        struct.columns().stream()
                .filter(column -> keepsInitial(column) && !isLeftAlone(column))
                .forEach(column -> code.add(checkInitial.apply(column, local(column))));
        code.addStatement("$T row = $L", ClassName.get(struct.type()), newInstance(creation.constructor()));
        struct.columns().forEach(column -> code.add(isLeftAlone(column) ? restoreIfSeen(column) : restore(column)));
        return code.addStatement("return row").build();
    }

    private boolean isPassed(ColumnDef column) {
        return creation.constructor().takes(column);
    }

    /** Returns whether an absent column keeps its initial value simply by not being set. */
    private boolean isLeftAlone(ColumnDef column) {
        return keepsInitial(column) && !isPassed(column) && !column.access().lombokDefault();
    }

    /** Only the constructors that Lombok writes run such an initializer, and of those only the shorter ones. */
    private CodeBlock applyLombokDefault(ColumnDef column) {
        CodeBlock.Builder code = CodeBlock.builder();
        if (mayBeSorted(column)) {
            code.addStatement("$L = $L", local(column), sortedAs(fields.lombokDefault(column), column));
        }
        if (keepsInitial(column)) {
            code.add(unlessSeen(column, fields.lombokDefault(column)));
        }
        return code.build();
    }

    /** The constructor would overwrite the initial values of the fields that it takes, so another must show them. */
    private CodeBlock takeFromAnotherInstance() {
        List<ColumnDef> wanted = struct.columns().stream()
                .filter(column -> keepsInitial(column)
                        && isPassed(column)
                        && !column.access().lombokDefault())
                .toList();
        if (wanted.isEmpty()) {
            return CodeBlock.of("");
        }
        ClassName type = ClassName.get(struct.type());
        CodeBlock anyAbsent = wanted.stream()
                .map(column -> CodeBlock.of("!$L", Names.seen(column)))
                .collect(CodeBlock.joining("$W|| "));
        CodeBlock.Builder code = CodeBlock.builder();
        if (creation.kotlin()) {
            String defaults = fields.kotlinDefaults(struct);
            CodeBlock leftOut = struct.columns(creation.constructor()).stream()
                    .map(column -> CodeBlock.of("$L", wanted.contains(column) ? "!" + Names.seen(column) : "false"))
                    .collect(CodeBlock.joining(",$W"));
            code.beginControlFlow("if ($L != null && ($L))", defaults, anyAbsent)
                    .addStatement(
                            "$1T initial = ($1T) $2L.create(new boolean[] {$3L}$4L)",
                            type,
                            defaults,
                            leftOut,
                            FieldAccess.asVarargs(arguments(creation.constructor())));
        } else {
            code.beginControlFlow("if ($L)", anyAbsent)
                    .addStatement("$T initial = $L", type, newInstance(Objects.requireNonNull(creation.shortest())));
        }
        wanted.forEach(column -> code.add(unlessSeen(column, fields.get(column, CodeBlock.of("initial")))));
        return code.endControlFlow().build();
    }

    private static CodeBlock unlessSeen(ColumnDef column, CodeBlock initial) {
        CodeBlock value = column.slot().presence() == Presence.OPTIONAL
                ? CodeBlock.of("$T.requireNonNullElse($L, $L)", Objects.class, initial, ValueCode.absent(column.slot()))
                : initial;
        return when(CodeBlock.of("!$L", Names.seen(column)), CodeBlock.of("$L = $L;\n", local(column), value));
    }

    private CodeBlock newInstance(Creation.Constructor constructor) {
        return fields.newInstance(struct, constructor, arguments(constructor));
    }

    private List<CodeBlock> arguments(Creation.Constructor constructor) {
        return struct.columns(constructor).stream()
                .map(column -> FieldAccess.asDeclared(column, struct.isRecord() ? local(column) : copyOf(column)))
                .toList();
    }

    /** A constructor that altered a collection in place would leave nothing to restore it from. */
    private static CodeBlock copyOf(ColumnDef column) {
        if (column.container().filter(Container::isSorted).isPresent()) {
            return sortedAs(CodeBlock.of("null"), column);
        }
        return holdsElements(column) ? CodeBlock.of("$T.copy($L)", Containers.class, local(column)) : local(column);
    }

    private CodeBlock restoreIfSeen(ColumnDef column) {
        CodeBlock seen = column.slot().presence() == Presence.OPTIONAL
                ? CodeBlock.of("$L || $L == null", Names.seen(column), fields.get(column))
                : CodeBlock.of("$L", Names.seen(column));
        CodeBlock.Builder code =
                CodeBlock.builder().beginControlFlow("if ($L)", seen).add(restore(column));
        CodeBlock check = checkInitial.apply(column, fields.get(column));
        if (!check.isEmpty()) {
            code.nextControlFlow("else").add(check);
        }
        return code.endControlFlow().build();
    }

    private CodeBlock restore(ColumnDef column) {
        CodeBlock set = fields.set(column, mayBeSorted(column) ? sortedAs(fields.get(column), column) : local(column));
        if (!column.isFinal()) {
            return set;
        }
        boolean fills = !isPassed(column)
                && column.container()
                        .filter(container -> container != Container.ARRAY)
                        .isPresent();
        return fills ? fillOr(set, column) : when(lacksItsValue(column), set);
    }

    private CodeBlock fillOr(CodeBlock set, ColumnDef column) {
        String filler = fields.filler(column);
        CodeBlock another = fields.get(column, CodeBlock.of("($L)", newInstance(creation.constructor())));
        return CodeBlock.builder()
                .add(when(
                        CodeBlock.of("$L.needsComparing($L)", filler, fields.get(column)),
                        CodeBlock.of("$L.compare($L,$W$L);\n", filler, fields.get(column), another)))
                .add(when(CodeBlock.of("!$L.fill($L, $L)", filler, fields.get(column), local(column)), set))
                .build();
    }

    private CodeBlock lacksItsValue(ColumnDef column) {
        CodeBlock actual = fields.get(column);
        if (isPassed(column) && holdsElements(column)) {
            return CodeBlock.of("!$T.same($L, $L)", Containers.class, actual, local(column));
        }

        // By identity, since an entity's equals() often looks at its id alone. And 0.0 == -0.0.
        return column.slot().presence() == Presence.PRIMITIVE
                        && (column.type().equals(new ValueType.Simple(Scalar.FLOAT))
                                || column.type().equals(new ValueType.Simple(Scalar.DOUBLE)))
                ? CodeBlock.of("$T.compare($L, $L) != 0", Double.class, actual, local(column))
                : CodeBlock.of("$L != $L", actual, local(column));
    }

    /** Returns a column's value, with the comparator of {@code initial} if that has one. */
    private static CodeBlock sortedAs(CodeBlock initial, ColumnDef column) {
        String method = column.container().filter(Container::isSorted).isPresent() ? "sorted" : "like";
        return CodeBlock.of("$T.$L($L, $L)", Containers.class, method, initial, local(column));
    }

    private static boolean mayBeSorted(ColumnDef column) {
        return column.container().filter(Container::mayBeSorted).isPresent();
    }

    private static boolean holdsElements(ColumnDef column) {
        return column.container().isPresent()
                || (column.slot().presence() != Presence.OPTIONAL
                        && column.type().equals(new ValueType.Simple(Scalar.BYTES)));
    }

    private static CodeBlock when(CodeBlock condition, CodeBlock then) {
        return CodeBlock.builder()
                .beginControlFlow("if ($L)", condition)
                .add(then)
                .endControlFlow()
                .build();
    }

    private static CodeBlock local(ColumnDef column) {
        return CodeBlock.of("$L", Names.local(column));
    }
}
