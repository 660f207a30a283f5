package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.tsubu.processor.internal.model.Container;
import dev.tsubu.processor.internal.model.Slot;
import dev.tsubu.processor.internal.model.Slot.Presence;
import dev.tsubu.processor.internal.model.ValueType;
import dev.tsubu.spi.RowWriter;
import dev.tsubu.spi.SortOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The code that reads one value from {@code in}, or writes one to {@code out}. */
final class ValueCode {
    private final Names names;
    private final Constants constants;
    private final List<ValueType> collections = new ArrayList<>();

    ValueCode(Names names, Constants constants) {
        this.names = names;
        this.constants = constants;
    }

    /** Returns the collection types whose methods have been called so far. The list grows as code is made. */
    List<ValueType> collections() {
        return collections;
    }

    /** Returns an expression for a value that is not nil. */
    CodeBlock read(ValueType type) {
        return type.accept(new ValueType.Visitor<CodeBlock>() {
            @Override
            public CodeBlock simple(ValueType.Simple simple) {
                return ScalarCode.read(simple.scalar());
            }

            @Override
            public CodeBlock enumeration(ValueType.EnumOf enumOf) {
                return CodeBlock.of("$L.read(in)", constants.enumCodec(enumOf));
            }

            @Override
            public CodeBlock embedded(ValueType.Embedded embedded) {
                return CodeBlock.of("read$L(in)", names.method(embedded));
            }

            @Override
            public CodeBlock sealed(ValueType.SealedOf sealed) {
                return CodeBlock.of("read$L(in)", names.method(sealed));
            }

            @Override
            public CodeBlock sequence(ValueType.Sequence sequence) {
                return CodeBlock.of("read$L(in)", collectionMethod(sequence));
            }

            @Override
            public CodeBlock map(ValueType.MapOf map) {
                return CodeBlock.of("read$L(in)", collectionMethod(map));
            }

            @Override
            public CodeBlock converted(ValueType.Converted converted) {
                return fromStored(converted, read(converted.target()));
            }
        });
    }

    /** Returns an expression of the slot's declared type. */
    CodeBlock read(Slot slot) {
        CodeBlock value = read(slot.type());
        return switch (slot.presence()) {
            case PRIMITIVE, REQUIRED -> value;
            case NULLABLE -> CodeBlock.of("in.tryReadNil() ? null : $L", value);
            case OPTIONAL -> CodeBlock.of("in.tryReadNil() ? $1T.empty() : $1T.ofNullable($2L)", Optional.class, value);
        };
    }

    /** Returns an expression that writes a value that is not null. */
    CodeBlock write(ValueType type, CodeBlock value, CodeBlock label) {
        return type.accept(new ValueType.Visitor<CodeBlock>() {
            @Override
            public CodeBlock simple(ValueType.Simple simple) {
                return ScalarCode.write(simple.scalar(), value, label);
            }

            @Override
            public CodeBlock enumeration(ValueType.EnumOf enumOf) {
                return CodeBlock.of("$L.write(out, $L)", constants.enumCodec(enumOf), value);
            }

            @Override
            public CodeBlock embedded(ValueType.Embedded embedded) {
                return CodeBlock.of("write$L(out, $L)", names.method(embedded), value);
            }

            @Override
            public CodeBlock sealed(ValueType.SealedOf sealed) {
                return CodeBlock.of("write$L(out, $L)", names.method(sealed), value);
            }

            @Override
            public CodeBlock sequence(ValueType.Sequence sequence) {
                return CodeBlock.of("write$L(out, $L, $L)", collectionMethod(sequence), value, label);
            }

            @Override
            public CodeBlock map(ValueType.MapOf map) {
                return CodeBlock.of("write$L(out, $L, $L)", collectionMethod(map), value, label);
            }

            @Override
            public CodeBlock converted(ValueType.Converted converted) {
                CodeBlock given = toStored(converted, value);
                CodeBlock stored = converted.conversion().mayGiveNull() ? required(given, label) : given;
                // A converter answers for the comparator of what it gives. An inline record's would be lost.
                return converted
                        .conversion()
                        .apply(
                                by -> write(converted.target(), stored, label),
                                by -> writeNested(converted.target(), stored, label));
            }
        });
    }

    /** Writes a value that is inside a column, where a sorted set or map cannot get its comparator back. */
    private CodeBlock writeNested(ValueType type, CodeBlock value, CodeBlock label) {
        boolean mayBeSorted = Container.of(type).filter(Container::mayBeSorted).isPresent();
        return write(
                type, mayBeSorted ? CodeBlock.of("$T.natural($L, $L)", SortOrder.class, value, label) : value, label);
    }

    /** Returns statements that write an element, from a variable which {@link #take} declared. */
    CodeBlock write(Slot slot, String variable, CodeBlock label) {
        CodeBlock write = statement(writeNested(slot.type(), CodeBlock.of("$L", variable), label));
        return slot.takesNil() ? unlessNull(variable, write, statement(CodeBlock.of("out.writeNil()"))) : write;
    }

    /** Declares a variable for a slot's value: out of its {@code Optional}, and checked if it is required. */
    static CodeBlock take(Slot slot, String variable, CodeBlock source, CodeBlock label) {
        CodeBlock value = switch (slot.presence()) {
            case PRIMITIVE, NULLABLE -> source;
            case REQUIRED -> required(source, label);
            case OPTIONAL -> CodeBlock.of("$T.orNull($L)", RowWriter.class, source);
        };
        return statement(CodeBlock.of("$T $L = $L", JavaTypes.unwrapped(slot), variable, value));
    }

    /** Returns what a slot holds when a row lacks it and it has no default. */
    static CodeBlock absent(Slot slot) {
        if (slot.presence() == Presence.PRIMITIVE) {
            return CodeBlock.of(JavaTypes.declared(slot).equals(TypeName.BOOLEAN) ? "false" : "0");
        }
        return slot.presence() == Presence.OPTIONAL ? CodeBlock.of("$T.empty()", Optional.class) : CodeBlock.of("null");
    }

    /** Returns the value of a {@code @Default}, made anew each time since it may be mutable. */
    CodeBlock defaultValue(Slot slot, String text) {
        CodeBlock value = literal(slot.type(), text);
        return slot.presence() == Presence.OPTIONAL ? CodeBlock.of("$T.of($L)", Optional.class, value) : value;
    }

    private CodeBlock literal(ValueType type, String text) {
        return type.accept(new ValueType.Visitor<CodeBlock>() {
            @Override
            public CodeBlock simple(ValueType.Simple simple) {
                return ScalarCode.literal(simple.scalar(), text);
            }

            @Override
            public CodeBlock enumeration(ValueType.EnumOf enumOf) {
                return CodeBlock.of("$L", constants.enumConstant(enumOf, text));
            }

            @Override
            public CodeBlock embedded(ValueType.Embedded embedded) {
                throw new IllegalArgumentException("An embedded type has no default");
            }

            @Override
            public CodeBlock sealed(ValueType.SealedOf sealed) {
                throw new IllegalArgumentException("A sealed type has no default");
            }

            @Override
            public CodeBlock sequence(ValueType.Sequence sequence) {
                return CollectionMethods.empty(sequence);
            }

            @Override
            public CodeBlock map(ValueType.MapOf map) {
                return CollectionMethods.empty(map);
            }

            @Override
            public CodeBlock converted(ValueType.Converted converted) {
                return fromStored(converted, literal(converted.target(), text));
            }
        });
    }

    CodeBlock toStored(ValueType.Converted type, CodeBlock value) {
        return type.conversion()
                .apply(
                        by -> CodeBlock.of("$L.toStored($L)", constants.converter(by.converter(), type), value),
                        by -> CodeBlock.of("$L.$L()", value, by.name()));
    }

    CodeBlock fromStored(ValueType.Converted type, CodeBlock stored) {
        return type.conversion()
                .apply(
                        by -> CodeBlock.of("$L.fromStored($L)", constants.converter(by.converter(), type), stored),
                        by -> CodeBlock.of(
                                "new $T$L($L)",
                                ClassName.get(by.record()),
                                by.record().getTypeParameters().isEmpty() ? "" : "<>",
                                stored));
    }

    static CodeBlock required(CodeBlock value, CodeBlock label) {
        return CodeBlock.of("$T.required($L, $L)", RowWriter.class, value, label);
    }

    static CodeBlock statement(CodeBlock expression) {
        return CodeBlock.of("$L;\n", expression);
    }

    /** Returns an if statement; {@code otherwise} may be empty. */
    static CodeBlock unlessNull(String variable, CodeBlock then, CodeBlock otherwise) {
        CodeBlock.Builder code = CodeBlock.builder()
                .beginControlFlow("if ($L != null)", variable)
                .add(then);
        if (!otherwise.isEmpty()) {
            code.nextControlFlow("else").add(otherwise);
        }
        return code.endControlFlow().build();
    }

    private String collectionMethod(ValueType type) {
        if (!collections.contains(type)) {
            collections.add(type);
        }
        return names.method(type);
    }
}
