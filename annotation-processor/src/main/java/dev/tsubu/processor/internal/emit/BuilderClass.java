package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.ModelDef;
import dev.tsubu.processor.internal.model.Slot;
import dev.tsubu.processor.internal.model.StructDef;
import java.util.List;
import javax.lang.model.element.Modifier;

/** The builder of a row, and the two methods of its table that start one. */
final class BuilderClass {
    private final StructDef row;
    private final Names names;
    private final FieldAccess fields;
    private final ClassName name;
    private final Constants constants;
    private final ValueCode values;
    private final Construction construction;

    BuilderClass(ModelDef model, Names names, FieldAccess fields) {
        this.row = model.row();
        this.names = names;
        this.fields = fields;
        name = names.nested("Builder");
        constants = new Constants(model, names);
        values = new ValueCode(names, constants);
        construction = new Construction(
                row, fields, column -> column.defaultValue() == null, (column, value) -> CodeBlock.of(""));
    }

    TypeSpec build() {
        TypeSpec.Builder builder = TypeSpec.classBuilder(name)
                .addJavadoc("Builds a {@link $T}. Not thread-safe.\n", names.row)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL);
        MethodSpec.Builder empty = MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE);
        MethodSpec.Builder copy = MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PRIVATE)
                .addParameter(names.row, "row")
                .addCode(FieldAccess.refuseSubclass(row));
        for (ColumnDef column : row.columns()) {
            String field = Names.local(column);
            String text = column.defaultValue();
            if (text != null) {
                empty.addStatement("$L = $L", field, values.defaultValue(column.slot(), text));
            } else if (column.slot().presence() == Slot.Presence.OPTIONAL) {
                empty.addStatement("$L = $L", field, ValueCode.absent(column.slot()));
            }
            copy.addCode(assign(column, fields.get(column)));
            builder.addField(JavaTypes.annotated(column.slot()), field, Modifier.PRIVATE)
                    .addMethod(setter(column));
            if (construction.keepsInitial(column)) {
                builder.addField(boolean.class, Names.seen(column), Modifier.PRIVATE);
            }
        }
        return builder.addFields(constants.fields())
                .addMethod(empty.build())
                .addMethod(copy.build())
                .addMethod(MethodSpec.methodBuilder("build")
                        .addJavadoc("Returns the row.\n")
                        .addModifiers(Modifier.PUBLIC)
                        .returns(names.row)
                        .addCode(construction.build())
                        .build())
                .build();
    }

    private MethodSpec setter(ColumnDef column) {
        TypeName type = JavaTypes.annotated(column.slot());
        if (column.access().wildcards()) {
            type = TypeName.get(column.access().type());
            type = column.slot().presence() == Slot.Presence.NULLABLE ? JavaTypes.nullable(type) : type;
        }
        // Object.wait(long) is final.
        return MethodSpec.methodBuilder(column.fieldName().equals("wait") ? "wait_" : column.fieldName())
                .addJavadoc("Sets {@code $L}.\n", column.fieldName())
                .addModifiers(Modifier.PUBLIC)
                .returns(name)
                .addParameter(type, "value")
                .addCode(assign(column, FieldAccess.withoutWildcards(column, CodeBlock.of("value"))))
                .addStatement("return this")
                .build();
    }

    private CodeBlock assign(ColumnDef column, CodeBlock value) {
        CodeBlock.Builder code = CodeBlock.builder().addStatement("$L = $L", Names.local(column), value);
        if (construction.keepsInitial(column)) {
            code.addStatement("$L = true", Names.seen(column));
        }
        return code.build();
    }

    /** Returns the table's methods; {@code findsFields} says whether it has a finder, which may have failed. */
    List<MethodSpec> starters(boolean findsFields) {
        CodeBlock check = findsFields ? CodeBlock.of("$L.check();\n", FieldAccess.FINDER) : CodeBlock.of("");
        return List.of(
                MethodSpec.methodBuilder("builder")
                        .addJavadoc(
                                "Starts a row whose columns hold their defaults, or else $L.\n",
                                row.isRecord() ? "null, zero or false" : "their initial values")
                        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                        .returns(name)
                        .addCode(check)
                        .addStatement("return new $T()", name)
                        .build(),
                MethodSpec.methodBuilder("builder")
                        .addJavadoc(
                                "Starts a copy of {@code row}$L.\n",
                                row.isRecord() ? "" : ", which may share its collections and embedded objects")
                        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                        .returns(name)
                        .addParameter(names.row, "row")
                        .addCode(check)
                        .addStatement("return new $T(row)", name)
                        .build());
    }
}
