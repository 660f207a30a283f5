package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.CodeBlock;
import dev.tsubu.internal.schema.StoredType.Scalar;
import dev.tsubu.processor.internal.model.Defaults;
import dev.tsubu.processor.internal.model.Scalars;
import java.util.HexFormat;

/** The expressions that read, write and spell each scalar. */
final class ScalarCode {
    private ScalarCode() {}

    /** Returns what follows "write" in the name of RowWriter's method, and "put" in that of Pack's. */
    static String family(Scalar scalar) {
        return switch (scalar) {
            case BYTE, SHORT, INT, LONG -> "Long";
            case BOOLEAN -> "Boolean";
            case FLOAT -> "Float";
            case DOUBLE -> "Double";
            case BYTES -> "Bytes";
            case UUID -> "Uuid";
            case INSTANT -> "Instant";
            case BIG_DECIMAL, BIG_INTEGER -> "BigNumber";
            default -> "String";
        };
    }

    static CodeBlock write(Scalar scalar, CodeBlock value, CodeBlock label) {
        return switch (scalar) {
            case BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, BYTES, UUID, INSTANT ->
                CodeBlock.of("out.write$L($L)", family(scalar), value);
            case STRING, BIG_DECIMAL, BIG_INTEGER -> CodeBlock.of("out.write$L($L, $L)", family(scalar), value, label);
            default -> CodeBlock.of("out.writeString($T.valueOf($L), $L)", String.class, value, label);
        };
    }

    static CodeBlock read(Scalar scalar) {
        Class<?> type = Scalars.javaType(scalar);
        return switch (scalar) {
            case BYTE, SHORT -> CodeBlock.of("in.read$L()", type.getSimpleName());
            case INT -> CodeBlock.of("in.readInt()");
            case CHAR -> CodeBlock.of("in.readChar()");
            case BOOLEAN, LONG, FLOAT, DOUBLE, STRING, BYTES, UUID, INSTANT ->
                CodeBlock.of("in.read$L()", family(scalar));
            case BIG_DECIMAL, BIG_INTEGER -> CodeBlock.of("in.readBigNumber($T::new, $S)", type, type.getSimpleName());
            default -> CodeBlock.of("in.readText($T::$L, $S)", type, parser(scalar), type.getSimpleName());
        };
    }

    /** Returns the value of a {@code @Default}. */
    static CodeBlock literal(Scalar scalar, String text) {
        Class<?> type = Scalars.javaType(scalar);
        Object value = Defaults.parse(scalar, text);
        CodeBlock quoted = SourceText.literal(text);
        return switch (scalar) {
            case BOOLEAN, INT -> CodeBlock.of("$L", value.toString());
            case BYTE -> CodeBlock.of("(byte) $L", value.toString());
            case SHORT -> CodeBlock.of("(short) $L", value.toString());
            case LONG -> CodeBlock.of("$LL", value.toString());
            case CHAR -> CodeBlock.of("$L.charAt(0)", quoted);
            case STRING -> quoted;
            case BYTES -> CodeBlock.of("$T.of().parseHex($L)", HexFormat.class, quoted);
            case BIG_DECIMAL, BIG_INTEGER -> CodeBlock.of("new $T($L)", type, quoted);
            default -> CodeBlock.of("$T.$L($L)", type, parser(scalar), quoted);
        };
    }

    private static String parser(Scalar scalar) {
        return switch (scalar) {
            case FLOAT -> "parseFloat";
            case DOUBLE -> "parseDouble";
            case UUID -> "fromString";
            case URI -> "create";
            default -> "parse";
        };
    }
}
