package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.ModelDef;
import dev.tsubu.processor.internal.model.PathDef;
import dev.tsubu.processor.internal.model.StructDef;
import dev.tsubu.processor.internal.model.ValueType;
import dev.tsubu.spi.Codec;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.RowWriter;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** The private class in a table that implements {@link Codec}. */
final class CodecClass {
    static final String NAME = "RowCodec";

    private static final TypeName BYTES = TypeName.get(byte[].class);

    private final ModelDef model;
    private final Names names;
    private final Constants constants;
    private final ValueCode values;
    private final FieldAccess fields;

    CodecClass(ModelDef model, Names names, FieldAccess fields) {
        this.fields = fields;
        this.model = model;
        this.names = names;
        constants = new Constants(model, names);
        values = new ValueCode(names, constants);
    }

    static MethodSpec.Builder override(String name, TypeName result) {
        return MethodSpec.methodBuilder(name)
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .returns(result);
    }

    TypeSpec build() {
        Entries row = Entries.of(model.row(), model.stripKeys());
        KeyMethods keys = new KeyMethods(model, names, constants, values, fields);
        TypeSpec.Builder codec = TypeSpec.classBuilder(NAME)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .addSuperinterface(JavaTypes.generic(Codec.class, names.key, names.row))
                .addMethod(encode(row))
                .addMethod(override("decode", names.row)
                        .addParameter(JavaTypes.nullable(names.key), "key")
                        .addParameter(RowReader.class, "in")
                        .addCode(new StructDecoder(model, row, constants, values, fields).read())
                        .build())
                .addMethods(List.of(keys.keyOf(), keys.keyParts(), keys.parseKey(), encodeColumn()));
        if (model.row().columns().stream().anyMatch(ColumnDef::isIntVersion)) {
            codec.addMethod(override("versionAsRead", TypeName.LONG)
                    .addParameter(long.class, "stored")
                    .addStatement("return $L", StructDecoder.asInt(CodeBlock.of("stored")))
                    .build());
        }
        model.structs().forEach(struct -> codec.addMethods(embedded(struct)));
        model.sealedTypes()
                .forEach(def -> codec.addMethods(
                        new SealedMethods(def, names, constants, values, this::newInstance).methods()));
        CollectionMethods collections = new CollectionMethods(names, values);
        // Making the methods for a collection of collections adds the inner one.
        for (int i = 0; i < values.collections().size(); i++) {
            ValueType type = values.collections().get(i);
            codec.addMethod(collections.writer(type)).addMethod(collections.reader(type));
        }
        return codec.addFields(constants.fields()).build();
    }

    private CodeBlock newInstance(TypeElement withoutFields) {
        StructDef struct = model.structs().stream()
                .filter(known -> known.type().equals(withoutFields))
                .findFirst()
                .orElseThrow();
        return fields.newInstance(struct, struct.creation().constructor(), List.of());
    }

    private MethodSpec encode(Entries row) {
        StructEncoder encoder = new StructEncoder(row, constants, values, fields);
        String key = model.stripKeys() ? "keyOf(row)" : "null";
        return override("encode", BYTES)
                .addParameter(names.row, "row")
                .addCode(
                        encoder.canPack()
                                ? encoder.pack()
                                : withWriter(encoder.write(in -> CodeBlock.of("decode($L, $L)", key, in))))
                .build();
    }

    private MethodSpec encodeColumn() {
        CodeBlock.Builder cases = CodeBlock.builder().beginControlFlow("switch (column)");
        List<PathDef> paths = Stream.concat(
                        model.keys().stream().map(key -> new PathDef(List.of(key))),
                        model.indexes().stream().flatMap(index -> index.paths().stream()))
                .distinct()
                .toList();
        for (PathDef path : paths) {
            ValueType valueType = path.slot().type();
            TypeName type = JavaTypes.of(valueType);
            CodeBlock value = type.equals(ClassName.OBJECT)
                    ? CodeBlock.of("value")
                    : CodeBlock.of(valueType instanceof ValueType.Converted ? "(($T) value)" : "($T) value", type);
            CodeBlock label = SourceText.literal(model.type().getSimpleName() + "." + path.name());
            cases.addStatement("case $L -> $L", SourceText.literal(path.name()), values.write(valueType, value, label));
        }
        cases.addStatement(
                        "default -> throw new $T($S + column)", IllegalArgumentException.class, "No key or index uses ")
                .endControlFlow();
        return override("encodeColumn", BYTES)
                .addParameter(String.class, "column")
                .addParameter(Object.class, "value")
                .addCode(withWriter(cases.build()))
                .build();
    }

    private static CodeBlock withWriter(CodeBlock write) {
        return CodeBlock.builder()
                .addStatement("$1T out = $1T.borrow()", RowWriter.class)
                .beginControlFlow("try")
                .add(write)
                .addStatement("return out.toByteArray()")
                .nextControlFlow("finally")
                .addStatement("out.release()")
                .endControlFlow()
                .build();
    }

    private List<MethodSpec> embedded(StructDef struct) {
        Entries entries = Entries.of(struct, false);
        String name = names.method(new ValueType.Embedded(struct.type()));
        ClassName type = ClassName.get(struct.type());
        return List.of(
                MethodSpec.methodBuilder("write" + name)
                        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                        .addParameter(RowWriter.class, "out")
                        .addParameter(type, "row")
                        .addCode(new StructEncoder(entries, constants, values, fields)
                                .write(in -> CodeBlock.of("read$L($L)", name, in)))
                        .build(),
                MethodSpec.methodBuilder("read" + name)
                        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                        .returns(type)
                        .addParameter(RowReader.class, "in")
                        .addCode(new StructDecoder(model, entries, constants, values, fields).read())
                        .build());
    }
}
