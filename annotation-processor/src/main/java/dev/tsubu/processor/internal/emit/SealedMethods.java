package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.tsubu.processor.internal.model.SealedDef;
import dev.tsubu.processor.internal.model.SealedDef.Subtype;
import dev.tsubu.processor.internal.model.ValueType;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.RowWriter;
import java.util.List;
import java.util.function.Function;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** The two methods for a sealed type, which is stored as an array of a subtype's id and its map of columns. */
final class SealedMethods {
    private final SealedDef sealed;
    private final String name;
    private final String ids;
    private final ValueCode values;
    private final Function<TypeElement, CodeBlock> newInstance;

    /** Creates the methods; {@code newInstance} makes a subtype that has no fields. */
    SealedMethods(
            SealedDef sealed,
            Names names,
            Constants constants,
            ValueCode values,
            Function<TypeElement, CodeBlock> newInstance) {
        this.sealed = sealed;
        this.name = names.method(new ValueType.SealedOf(sealed.type()));
        this.ids = constants.subtypes(sealed);
        this.values = values;
        this.newInstance = newInstance;
    }

    List<MethodSpec> methods() {
        return List.of(writer(), reader());
    }

    private MethodSpec writer() {
        CodeBlock label = SourceText.literal(sealed.type().getSimpleName().toString());
        MethodSpec.Builder method = MethodSpec.methodBuilder("write" + name)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .addParameter(RowWriter.class, "out")
                .addParameter(ClassName.get(sealed.type()), "value")
                .addStatement("out.beginArray(2, $L)", label);
        for (Subtype subtype : sealed.subtypes()) {
            ClassName type = ClassName.get(subtype.type());
            if (subtype.equals(sealed.subtypes().get(0))) {
                method.beginControlFlow("if (value instanceof $T subtype)", type);
            } else {
                method.nextControlFlow("else if (value instanceof $T subtype)", type);
            }
            method.addStatement("out.writeLong($L)", Constants.idOf(subtype.storedKey()))
                    .addStatement(values.write(new ValueType.Embedded(subtype.type()), CodeBlock.of("subtype"), label));
        }
        return method.nextControlFlow("else")
                .addStatement("throw $T.newSubtype(value)", RowWriter.class)
                .endControlFlow()
                .addStatement("out.end()")
                .build();
    }

    private MethodSpec reader() {
        ClassName type = ClassName.get(sealed.type());
        MethodSpec.Builder method = MethodSpec.methodBuilder("read" + name)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .returns(type)
                .addParameter(RowReader.class, "in")
                .addStatement("$T value", type)
                .beginControlFlow("switch (in.beginSubtype($L))", ids);
        List<Subtype> withIds = sealed.withIds();
        for (int i = 0; i < withIds.size(); i++) {
            method.addStatement(
                    "case $L -> value = $L",
                    i,
                    values.read(new ValueType.Embedded(withIds.get(i).type())));
        }
        return method.addCode(sealed.unknown().map(this::readAsUnknown).orElse(refuse()))
                .endControlFlow()
                .addStatement("in.end()")
                .addStatement("return value")
                .build();
    }

    private CodeBlock readAsUnknown(Subtype unknown) {
        return CodeBlock.builder()
                .beginControlFlow("default ->")
                .addStatement("in.skipValue()")
                .addStatement("value = $L", newInstance.apply(unknown.type()))
                .endControlFlow()
                .build();
    }

    private static CodeBlock refuse() {
        return CodeBlock.of("default -> throw in.unknownSubtype();\n");
    }
}
