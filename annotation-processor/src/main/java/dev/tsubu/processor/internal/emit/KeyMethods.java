package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.ModelDef;
import dev.tsubu.processor.internal.model.Slot;
import dev.tsubu.processor.internal.model.ValueType;
import dev.tsubu.spi.KeyParts;
import java.util.List;
import java.util.function.Function;

/** The methods of a codec that deal in keys. */
final class KeyMethods {
    private static final TypeName PARTS = ParameterizedTypeName.get(List.class, String.class);

    private final ModelDef model;
    private final Names names;
    private final Constants constants;
    private final ValueCode values;
    private final FieldAccess fields;

    KeyMethods(ModelDef model, Names names, Constants constants, ValueCode values, FieldAccess fields) {
        this.model = model;
        this.names = names;
        this.constants = constants;
        this.values = values;
        this.fields = fields;
    }

    MethodSpec keyOf() {
        return CodecClass.override("keyOf", names.key)
                .addParameter(names.row, "row")
                .addStatement("return $L", key(column -> present(column, fields.get(column))))
                .build();
    }

    MethodSpec keyParts() {
        CodeBlock parts = eachPart(column -> text(
                column.type(),
                model.keys().size() > 1
                        ? present(column, CodeBlock.of("key.$L()", Names.keyComponent(column)))
                        : required(CodeBlock.of("key"), column),
                column));
        return CodecClass.override("keyParts", PARTS)
                .addParameter(names.key, "key")
                .addStatement("return $T.of($L)", List.class, parts)
                .build();
    }

    MethodSpec parseKey() {
        return CodecClass.override("parseKey", names.key)
                .addParameter(PARTS, "parts")
                .addStatement(
                        "$T.expect(parts, $L)", KeyParts.class, model.keys().size())
                .addStatement("return $L", key(column -> parse(column.type(), column)))
                .build();
    }

    private CodeBlock key(Function<ColumnDef, CodeBlock> part) {
        return model.keys().size() > 1 ? CodeBlock.of("new $T($L)", names.key, eachPart(part)) : eachPart(part);
    }

    private CodeBlock eachPart(Function<ColumnDef, CodeBlock> part) {
        return model.keys().stream().map(part).collect(CodeBlock.joining(",$W"));
    }

    /** A key column is a scalar or an enum, after any conversions. */
    private CodeBlock text(ValueType type, CodeBlock value, ColumnDef column) {
        if (type instanceof ValueType.Converted converted) {
            CodeBlock stored = values.toStored(converted, value);
            return text(
                    converted.target(),
                    converted.conversion().mayGiveNull() ? required(stored, column) : stored,
                    column);
        }
        return type instanceof ValueType.EnumOf enumOf
                ? CodeBlock.of("$L.keyPart($L)", constants.enumCodec(enumOf), value)
                : ScalarCode.keyPart(((ValueType.Simple) type).scalar(), value, Names.label(model.row(), column));
    }

    private CodeBlock parse(ValueType type, ColumnDef column) {
        if (type instanceof ValueType.Converted converted) {
            return values.fromStored(converted, parse(converted.target(), column));
        }
        CodeBlock part = CodeBlock.of("parts.get($L)", model.keys().indexOf(column));
        CodeBlock label = Names.label(model.row(), column);
        return type instanceof ValueType.EnumOf enumOf
                ? CodeBlock.of("$L.parseKeyPart($L, $L)", constants.enumCodec(enumOf), part, label)
                : ScalarCode.parseKeyPart(((ValueType.Simple) type).scalar(), part, label);
    }

    private CodeBlock present(ColumnDef column, CodeBlock value) {
        return column.slot().presence() == Slot.Presence.PRIMITIVE ? value : required(value, column);
    }

    private CodeBlock required(CodeBlock value, ColumnDef column) {
        return CodeBlock.of("$T.required($L, $L)", KeyParts.class, value, Names.label(model.row(), column));
    }
}
