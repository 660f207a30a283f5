package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.tsubu.processor.internal.model.Container;
import dev.tsubu.processor.internal.model.Slot;
import dev.tsubu.processor.internal.model.ValueType;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.RowWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** The two methods for each list, set, array and map type. Shared generic ones would make every call megamorphic. */
final class CollectionMethods {
    private static final CodeBlock COLUMN = CodeBlock.of("column");
    private static final CodeBlock VALUES = CodeBlock.of("values");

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
        TypeName declared = JavaTypes.declared(element);
        return switch (type.container()) {
            case ARRAY -> writeIndexed(element, "values.length", "values[i]");
            case LIST, ARRAY_LIST ->
                CodeBlock.builder()
                        .addStatement(
                                "$T list = $T.indexable(values)",
                                JavaTypes.generic(List.class, declared),
                                RowWriter.class)
                        .add(writeIndexed(element, "list.size()", "list.get(i)"))
                        .build();
            default ->
                writeIterated("Array", CodeBlock.of("$T next : values", declared), writeElement(element, "next"));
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
                    VALUES);
        }
        boolean array = type.container() == Container.ARRAY;
        boolean asList = array || type.container() == Container.COLLECTION;
        return read(
                "Array",
                declare(asList ? JavaTypes.generic(List.class, element) : JavaTypes.of(type), type),
                CodeBlock.of("values.add($L)", next),
                array
                        ? CodeBlock.of("values.toArray(new $T {})", ArrayTypeName.of(JavaTypes.erased(element)))
                        : handOver(type, VALUES));
    }

    private CodeBlock readMap(ValueType.MapOf type) {
        return read(
                "Map",
                declare(JavaTypes.of(type), type),
                CodeBlock.of("values.put($L, $L)", values.read(type.key()), values.read(type.value())),
                handOver(type, VALUES));
    }

    /** Returns an empty one, as its reader would. */
    static CodeBlock empty(ValueType.Elements type) {
        return type.container() == Container.ARRAY
                ? CodeBlock.of("new $T {}", JavaTypes.erased(JavaTypes.of(type)))
                : handOver(type, create(type, CodeBlock.of("")));
    }

    private static CodeBlock declare(TypeName variable, ValueType.Elements type) {
        Class<?> implementation = type.container().implementation();
        CodeBlock capacity = CodeBlock.of("");
        if (implementation == ArrayList.class) {
            capacity = CodeBlock.of("$T.capacityFor(size)", RowReader.class);
        } else if (implementation == LinkedHashSet.class || implementation == LinkedHashMap.class) {
            capacity = CodeBlock.of("$T.hashCapacityFor(size)", RowReader.class);
        }
        return CodeBlock.of("$T values = $L", variable, create(type, capacity));
    }

    private static CodeBlock create(ValueType.Elements type, CodeBlock capacity) {
        if (type instanceof ValueType.Sequence set && set.container() == Container.ENUM_SET) {
            return CodeBlock.of(
                    "$T.noneOf($T.class)",
                    EnumSet.class,
                    JavaTypes.of(set.element().type()));
        } else if (type instanceof ValueType.MapOf map && map.container() == Container.ENUM_MAP) {
            return CodeBlock.of("new $T<>($T.class)", EnumMap.class, JavaTypes.of(map.key()));
        }
        return CodeBlock.of("new $T<>($L)", type.container().implementation(), capacity);
    }

    /** A record gets an unmodifiable view, unless it names a class, such as {@code ArrayList}, that has none. */
    private static CodeBlock handOver(ValueType.Elements type, CodeBlock values) {
        // What unmodifiableCollection() gives equals nothing else, and then neither would the record.
        Class<?> declared = type.container() == Container.COLLECTION
                ? List.class
                : type.container().declared();
        return type.mutable() || !declared.isInterface()
                ? values
                : CodeBlock.of("$T.unmodifiable$L($L)", Collections.class, declared.getSimpleName(), values);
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
