package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.tsubu.processor.internal.model.Slot;
import dev.tsubu.processor.internal.model.Slot.Presence;
import dev.tsubu.processor.internal.model.ValueType;
import dev.tsubu.spi.RowWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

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
        if (type instanceof ValueType.Simple simple) {
            return ScalarCode.read(simple.scalar());
        } else if (type instanceof ValueType.EnumOf enumOf) {
            return CodeBlock.of("$L.read(in)", constants.enumCodec(enumOf));
        } else if (type instanceof ValueType.Converted converted) {
            return fromStored(converted, read(converted.target()));
        }
        return CodeBlock.of("read$L(in)", method(type));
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
        if (type instanceof ValueType.Simple simple) {
            return ScalarCode.write(simple.scalar(), value, label);
        } else if (type instanceof ValueType.EnumOf enumOf) {
            return CodeBlock.of("$L.write(out, $L)", constants.enumCodec(enumOf), value);
        } else if (type instanceof ValueType.Converted converted) {
            return write(converted.target(), required(toStored(converted, value), label), label);
        } else if (type instanceof ValueType.Embedded) {
            return CodeBlock.of("write$L(out, $L)", method(type), value);
        }
        return CodeBlock.of("write$L(out, $L, $L)", method(type), value, label);
    }

    /** Returns statements that write a variable which {@link #take} declared. */
    CodeBlock write(Slot slot, String variable, CodeBlock label) {
        CodeBlock write = statement(write(slot.type(), CodeBlock.of("$L", variable), label));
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
        if (type instanceof ValueType.Simple simple) {
            return ScalarCode.literal(simple.scalar(), text);
        } else if (type instanceof ValueType.Converted converted) {
            return fromStored(converted, literal(converted.target(), text));
        } else if (type instanceof ValueType.Sequence sequence) {
            return switch (sequence.shape()) {
                case LIST -> CodeBlock.of("$T.of()", List.class);
                case SET -> CodeBlock.of("$T.of()", Set.class);
                case ARRAY -> CodeBlock.of("new $T {}", JavaTypes.erased(JavaTypes.of(type)));
            };
        } else if (type instanceof ValueType.MapOf) {
            return CodeBlock.of("$T.of()", Map.class);
        }
        return CodeBlock.of("$L", constants.enumConstant((ValueType.EnumOf) type, text));
    }

    CodeBlock toStored(ValueType.Converted type, CodeBlock value) {
        return CodeBlock.of("$L.toStored($L)", constants.converter(type), value);
    }

    CodeBlock fromStored(ValueType.Converted type, CodeBlock stored) {
        return CodeBlock.of("$L.fromStored($L)", constants.converter(type), stored);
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

    private String method(ValueType type) {
        if (!(type instanceof ValueType.Embedded) && !collections.contains(type)) {
            collections.add(type);
        }
        return names.method(type);
    }
}
