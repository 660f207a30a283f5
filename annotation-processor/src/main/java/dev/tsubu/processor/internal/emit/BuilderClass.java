package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.ModelDef;
import dev.tsubu.processor.internal.model.Slot;
import javax.lang.model.element.Modifier;

/** The builder of a record, and the two methods of its table that start one. */
final class BuilderClass {
    private BuilderClass() {}

    static void addTo(TypeSpec.Builder table, ModelDef model, Names names) {
        ClassName name = names.nested("Builder");
        Constants constants = new Constants(model, names);
        ValueCode values = new ValueCode(names, constants);
        TypeSpec.Builder builder = TypeSpec.classBuilder(name)
                .addJavadoc("Builds a {@link $T}. Not thread-safe.\n", names.row)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL);
        MethodSpec.Builder empty = MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE);
        MethodSpec.Builder copy =
                MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).addParameter(names.row, "row");
        for (ColumnDef column : model.row().columns()) {
            String field = Names.local(column);
            String text = column.defaultValue();
            if (text != null) {
                empty.addStatement("$L = $L", field, values.defaultValue(column.slot(), text));
            } else if (column.slot().presence() == Slot.Presence.OPTIONAL) {
                empty.addStatement("$L = $L", field, ValueCode.absent(column.slot()));
            }
            copy.addStatement("$L = $L", field, Names.get(column));
            builder.addField(JavaTypes.annotated(column.slot()), field, Modifier.PRIVATE)
                    .addMethod(MethodSpec.methodBuilder(column.fieldName())
                            .addJavadoc("Sets {@code $L}.\n", column.fieldName())
                            .addModifiers(Modifier.PUBLIC)
                            .returns(name)
                            .addParameter(JavaTypes.annotated(column.slot()), "value")
                            .addStatement("$L = value", field)
                            .addStatement("return this")
                            .build());
        }
        builder.addFields(constants.fields())
                .addMethod(empty.build())
                .addMethod(copy.build())
                .addMethod(MethodSpec.methodBuilder("build")
                        .addJavadoc("Returns the row.\n")
                        .addModifiers(Modifier.PUBLIC)
                        .returns(names.row)
                        .addStatement("return $L", StructDecoder.newInstance(model.row()))
                        .build());
        table.addType(builder.build())
                .addMethod(MethodSpec.methodBuilder("builder")
                        .addJavadoc("Starts a row whose columns hold their defaults, or else null, zero or false.\n")
                        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                        .returns(name)
                        .addStatement("return new $T()", name)
                        .build())
                .addMethod(MethodSpec.methodBuilder("builder")
                        .addJavadoc("Starts a copy of {@code row}.\n")
                        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                        .returns(name)
                        .addParameter(names.row, "row")
                        .addStatement("return new $T(row)", name)
                        .build());
    }
}
