package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.tsubu.processor.internal.model.Slot;
import dev.tsubu.processor.internal.model.ValueType;
import dev.tsubu.processor.internal.model.ValueType.Shape;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.RowWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** The two methods for each list, set, array and map type. Shared generic ones would make every call megamorphic. */
final class CollectionMethods {
    private static final CodeBlock COLUMN = CodeBlock.of("column");

    private final Names names;
    private final ValueCode values;

    CollectionMethods(Names names, ValueCode values) {
        this.names = names;
        this.values = values;
    }

    MethodSpec writer(ValueType type) {
        return MethodSpec.methodBuilder("write" + names.method(type))
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .addParameter(RowWriter.class, "out")
                .addParameter(JavaTypes.of(type), "values")
                .addParameter(String.class, "column")
                .addCode(type instanceof ValueType.MapOf map ? writeMap(map) : writeSequence((ValueType.Sequence) type))
                .build();
    }

    private CodeBlock writeSequence(ValueType.Sequence type) {
        Slot element = type.element();
        return switch (type.shape()) {
            case ARRAY -> writeIndexed(element, "values.length", "values[i]");
            case LIST ->
                CodeBlock.builder()
                        .addStatement("$T list = $T.indexable(values)", JavaTypes.of(type), RowWriter.class)
                        .add(writeIndexed(element, "list.size()", "list.get(i)"))
                        .build();
            case SET ->
                writeIterated(
                        "Array",
                        CodeBlock.of("$T next : values", JavaTypes.declared(element)),
                        writeElement(element, "next"));
        };
    }

    private CodeBlock writeMap(ValueType.MapOf type) {
        TypeName entry = JavaTypes.generic(Map.Entry.class, JavaTypes.of(type.key()), JavaTypes.declared(type.value()));
        CodeBlock key = ValueCode.required(CodeBlock.of("entry.getKey()"), COLUMN);
        return writeIterated(
                "Map",
                CodeBlock.of("$T entry : values.entrySet()", entry),
                CodeBlock.builder()
                        .addStatement(values.write(type.key(), key, COLUMN))
                        .add(writeElement(type.value(), "entry.getValue()"))
                        .build());
    }

    private CodeBlock writeIndexed(Slot element, String size, String get) {
        return CodeBlock.builder()
                .addStatement("int size = $L", size)
                .addStatement("out.beginArray(size, column)")
                .beginControlFlow("for (int i = 0; i < size; i++)")
                .add(writeElement(element, get))
                .endControlFlow()
                .addStatement("out.end()")
                .build();
    }

    private static CodeBlock writeIterated(String header, CodeBlock loop, CodeBlock body) {
        return CodeBlock.builder()
                .addStatement("int left = values.size()")
                .addStatement("out.begin$L(left, column)", header)
                .beginControlFlow("for ($L)", loop)
                .add(body)
                .addStatement("left--")
                .endControlFlow()
                .addStatement("out.end(left, column)")
                .build();
    }

    private CodeBlock writeElement(Slot element, String source) {
        return CodeBlock.builder()
                .add(ValueCode.take(element, "element", CodeBlock.of("$L", source), COLUMN))
                .add(values.write(element, "element", COLUMN))
                .build();
    }

    MethodSpec reader(ValueType type) {
        return MethodSpec.methodBuilder("read" + names.method(type))
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .returns(JavaTypes.of(type))
                .addParameter(RowReader.class, "in")
                .addCode(type instanceof ValueType.MapOf map ? readMap(map) : readSequence((ValueType.Sequence) type))
                .build();
    }

    private CodeBlock readSequence(ValueType.Sequence type) {
        TypeName element = JavaTypes.declared(type.element());
        CodeBlock next = values.read(type.element());
        if (element.isPrimitive()) {
            return read(
                    "Array",
                    CodeBlock.of("$1T[] values = new $1T[size]", element),
                    CodeBlock.of("values[i] = $L", next),
                    CodeBlock.of("values"));
        }
        CodeBlock add = CodeBlock.of("values.add($L)", next);
        if (type.shape() == Shape.SET) {
            return read("Array", create(JavaTypes.of(type), LinkedHashSet.class), add, unmodifiable("Set"));
        }
        return read(
                "Array",
                create(JavaTypes.generic(List.class, element), ArrayList.class),
                add,
                type.shape() == Shape.LIST
                        ? unmodifiable("List")
                        : CodeBlock.of("values.toArray(new $T {})", ArrayTypeName.of(JavaTypes.erased(element))));
    }

    private CodeBlock readMap(ValueType.MapOf type) {
        return read(
                "Map",
                create(JavaTypes.of(type), LinkedHashMap.class),
                CodeBlock.of("values.put($L, $L)", values.read(type.key()), values.read(type.value())),
                unmodifiable("Map"));
    }

    private static CodeBlock create(TypeName type, Class<?> implementation) {
        String capacity = implementation == ArrayList.class ? "capacityFor" : "hashCapacityFor";
        return CodeBlock.of("$T values = new $T<>($T.$L(size))", type, implementation, RowReader.class, capacity);
    }

    private static CodeBlock unmodifiable(String kind) {
        return CodeBlock.of("$T.unmodifiable$L(values)", Collections.class, kind);
    }

    private static CodeBlock read(String header, CodeBlock create, CodeBlock add, CodeBlock result) {
        return CodeBlock.builder()
                .addStatement("int size = in.begin$L()", header)
                .addStatement(create)
                .beginControlFlow("for (int i = 0; i < size; i++)")
                .addStatement(add)
                .endControlFlow()
                .addStatement("in.end()")
                .addStatement("return $L", result)
                .build();
    }
}
