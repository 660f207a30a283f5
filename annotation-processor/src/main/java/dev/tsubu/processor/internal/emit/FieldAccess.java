package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeName;
import dev.tsubu.processor.internal.model.Access;
import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.Creation;
import dev.tsubu.processor.internal.model.ModelDef;
import dev.tsubu.processor.internal.model.StructDef;
import dev.tsubu.spi.Fields;
import dev.tsubu.spi.FinalCollection;
import dev.tsubu.spi.FinalField;
import dev.tsubu.spi.KotlinDefaults;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** The code that gets and sets fields, and the handles that it needs, which are constants of the table. */
final class FieldAccess {
    /** The table's {@link Fields}. */
    static final String FINDER = "FIELDS";

    private static final CodeBlock ROW = CodeBlock.of("row");

    private final ModelDef model;
    private final Names names;
    private final Map<String, FieldSpec> handles = new LinkedHashMap<>();

    FieldAccess(ModelDef model, Names names) {
        this.model = model;
        this.names = names;
    }

    /** Returns the constants that the code made so far needs. Unless there are none, the first is the finder. */
    List<FieldSpec> constants() {
        CodeBlock expected = Stream.concat(Stream.of(model.row()), model.structs().stream())
                .filter(this::canChangeAlone)
                .map(struct -> CodeBlock.of(
                        "\n$>$>.expect($T.class$L)$<$<",
                        ClassName.get(struct.type()),
                        struct.columns().stream()
                                .map(column -> CodeBlock.of(",$W$L", SourceText.literal(column.fieldName())))
                                .collect(CodeBlock.joining(""))))
                .collect(CodeBlock.joining(""));
        if (expected.isEmpty() && handles.isEmpty()) {
            return List.of();
        }
        List<FieldSpec> constants = new ArrayList<>(handles.values());
        CodeBlock finder = CodeBlock.of("new $T($T.lookup())$L", Fields.class, MethodHandles.class, expected);
        constants.add(0, constant(Fields.class, FINDER, finder));
        return constants;
    }

    /** Returns whether some of a type's fields are declared outside the model's file. */
    private boolean canChangeAlone(StructDef struct) {
        return struct.lineage().stream()
                .map(type -> ClassName.get(type).topLevelClassName())
                .filter(top -> !top.equals(ClassName.OBJECT) && !top.equals(ClassName.get(Record.class)))
                .anyMatch(top -> !top.equals(names.row.topLevelClassName()));
    }

    /** Returns what refuses a {@code row} of a subclass that has more fields. */
    static CodeBlock refuseSubclass(StructDef struct) {
        TypeElement type = struct.type();
        return type.getKind() == ElementKind.RECORD || type.getModifiers().contains(Modifier.FINAL)
                ? CodeBlock.of("")
                : CodeBlock.of("$T.requireNoMore(row, $T.class);\n", Fields.class, ClassName.get(type));
    }

    /** Returns a column of {@code row}. */
    CodeBlock get(ColumnDef column) {
        return get(column, ROW);
    }

    CodeBlock get(ColumnDef column, CodeBlock instance) {
        Access access = column.access();
        if (access.route() == Access.Route.HANDLE) {
            return cast(column, CodeBlock.of("$L.get($L)", handle(column), instance));
        }
        return withoutWildcards(
                column,
                CodeBlock.of(
                        "$L.$L$L", instance, column.fieldName(), access.route() == Access.Route.ACCESSOR ? "()" : ""));
    }

    /** Returns a statement that sets a column of {@code row}. */
    CodeBlock set(ColumnDef column, CodeBlock value) {
        if (column.isFinal()) {
            return CodeBlock.of("$L.set(row, $L);\n", find(column, "FINAL", FinalField.class, "finalField"), value);
        }
        return column.access().route() == Access.Route.HANDLE
                ? CodeBlock.of("$L.set(row, $L);\n", handle(column), value)
                : CodeBlock.of("row.$L = $L;\n", column.fieldName(), asDeclared(column, value));
    }

    /** Turns a value of a field's declared type into one of the type that is read and written. */
    static CodeBlock withoutWildcards(ColumnDef column, CodeBlock value) {
        return column.access().wildcards() ? cast(column, CodeBlock.of("($T) $L", Object.class, value)) : value;
    }

    /** Reverses {@link #withoutWildcards}. */
    static CodeBlock asDeclared(ColumnDef column, CodeBlock value) {
        return column.access().wildcards()
                ? CodeBlock.of("($T) $L", JavaTypes.erased(JavaTypes.declared(column.slot())), value)
                : value;
    }

    /** Returns a new value from the initializer that Lombok has moved. */
    CodeBlock lombokDefault(ColumnDef column) {
        String method = find(column, "INITIALIZER", MethodHandle.class, "lombokDefault");
        return cast(column, CodeBlock.of("$T.call($L)", Fields.class, method));
    }

    CodeBlock newInstance(StructDef struct, Creation.Constructor constructor, List<CodeBlock> arguments) {
        ClassName type = ClassName.get(struct.type());
        if (constructor.callable()) {
            return CodeBlock.of("new $T($L)", type, CodeBlock.join(arguments, ",$W"));
        }
        String suffix = constructor.equals(struct.creation().constructor()) ? "CONSTRUCTOR" : "SHORTEST_CONSTRUCTOR";
        String handle = find(struct, constructor, suffix, MethodHandle.class, "constructor");
        return CodeBlock.of("($T) $T.call($L$L)", type, Fields.class, handle, asVarargs(arguments));
    }

    /** Returns arguments to follow a call's first. They go in an array, since a lone one may be an array itself. */
    static CodeBlock asVarargs(List<CodeBlock> arguments) {
        return arguments.isEmpty()
                ? CodeBlock.of("")
                : CodeBlock.of(",$Wnew $T[] {$L}", Object.class, CodeBlock.join(arguments, ",$W"));
    }

    /** Returns the constant for a Kotlin class's default arguments, which is null if it has none. */
    String kotlinDefaults(StructDef struct) {
        return find(struct, struct.creation().constructor(), "ARGUMENTS", KotlinDefaults.class, "kotlinDefaults");
    }

    /** Returns the constant that fills a final collection. */
    String filler(ColumnDef column) {
        return declare(
                names.constant(column, "FILLER"),
                FinalCollection.class,
                CodeBlock.of("new $T()", FinalCollection.class));
    }

    private String handle(ColumnDef column) {
        return find(column, "HANDLE", VarHandle.class, "handle");
    }

    private String find(ColumnDef column, String suffix, Class<?> type, String method) {
        CodeBlock search = CodeBlock.of(
                "$L.$L($T.class, $L)",
                FINDER,
                method,
                ClassName.get(column.access().holder()),
                SourceText.literal(column.fieldName()));
        return declare(names.constant(column, suffix), type, search);
    }

    private String find(
            StructDef struct, Creation.Constructor constructor, String suffix, Class<?> type, String method) {
        CodeBlock classes = Stream.concat(
                        Stream.of(ClassName.get(struct.type())),
                        constructor.parameters().stream().map(TypeName::get))
                .map(name -> CodeBlock.of("$T.class", name))
                .collect(CodeBlock.joining(",$W"));
        return declare(names.constant(struct.type(), suffix), type, CodeBlock.of("$L.$L($L)", FINDER, method, classes));
    }

    private String declare(String name, Class<?> type, CodeBlock initializer) {
        handles.putIfAbsent(name, constant(type, name, initializer));
        return name;
    }

    private static FieldSpec constant(Class<?> type, String name, CodeBlock initializer) {
        return FieldSpec.builder(type, name, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .initializer(initializer)
                .build();
    }

    private static CodeBlock cast(ColumnDef column, CodeBlock object) {
        TypeName type = JavaTypes.declared(column.slot());
        return type.equals(ClassName.OBJECT) ? object : CodeBlock.of("($T) $L", type, object);
    }
}
