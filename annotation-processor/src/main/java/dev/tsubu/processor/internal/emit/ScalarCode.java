package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.tsubu.internal.schema.ScalarText;
import dev.tsubu.internal.schema.StoredType.Scalar;
import dev.tsubu.processor.internal.model.Scalars;
import dev.tsubu.spi.KeyParts;
import dev.tsubu.spi.ValueText;
import java.util.HexFormat;

/** The expressions that read, write and spell each scalar. */
final class ScalarCode {
    /** The static method that makes a value of its text, or {@code new}. */
    private record Parser(Class<?> owner, String method) {
        CodeBlock reference() {
            return CodeBlock.of("$T::$L", owner, method);
        }

        CodeBlock call(CodeBlock text) {
            return method.equals("new")
                    ? CodeBlock.of("new $T($L)", owner, text)
                    : CodeBlock.of("$T.$L($L)", owner, method, text);
        }
    }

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
            case INSTANT, DATE -> "Instant";
            case BIG_DECIMAL, BIG_INTEGER -> "BigNumber";
            case CHAR, STRING, URI, DURATION, PERIOD, CURRENCY, LOCALE, ZONE_ID, ZONE_OFFSET -> "String";
            case YEAR, YEAR_MONTH, MONTH_DAY, LOCAL_DATE, LOCAL_TIME, OFFSET_TIME -> "String";
            case LOCAL_DATE_TIME, OFFSET_DATE_TIME, ZONED_DATE_TIME -> "String";
        };
    }

    static CodeBlock write(Scalar scalar, CodeBlock value, CodeBlock label) {
        return switch (family(scalar)) {
            case "String" -> CodeBlock.of("out.writeString($L, $L)", text(scalar, value, label), label);
            case "BigNumber" -> CodeBlock.of("out.writeBigNumber($L, $L)", value, label);
            default -> CodeBlock.of("out.write$L($L)", family(scalar), value);
        };
    }

    static CodeBlock read(Scalar scalar) {
        String type = Scalars.javaType(scalar).getSimpleName();
        return switch (scalar) {
            case BYTE, SHORT -> CodeBlock.of("in.read$L()", type);
            case INT -> CodeBlock.of("in.readInt()");
            case CHAR -> CodeBlock.of("in.readChar()");
            case BOOLEAN, LONG, FLOAT, DOUBLE, STRING, BYTES, UUID, INSTANT, DATE ->
                CodeBlock.of("in.read$L()", family(scalar));
            case BIG_DECIMAL, BIG_INTEGER ->
                CodeBlock.of("in.readBigNumber($L, $S)", parser(scalar).reference(), type);
            default -> CodeBlock.of("in.readText($L, $S)", parser(scalar).reference(), type);
        };
    }

    /** Returns the value of a {@code @Default}. */
    static CodeBlock literal(Scalar scalar, String text) {
        // Without a sign or leading zeros, which Java would take for octal.
        String plain = ScalarText.parse(scalar, text)
                .flatMap(value -> ScalarText.print(scalar, value))
                .orElseThrow();
        CodeBlock quoted = SourceText.literal(text);
        return switch (scalar) {
            case BOOLEAN, INT -> CodeBlock.of("$L", plain);
            case BYTE -> CodeBlock.of("(byte) $L", plain);
            case SHORT -> CodeBlock.of("(short) $L", plain);
            case LONG -> CodeBlock.of("$LL", plain);
            case CHAR -> CodeBlock.of("$L.charAt(0)", quoted);
            case STRING -> quoted;
            case BYTES -> CodeBlock.of("$T.of().parseHex($L)", HexFormat.class, quoted);
            default -> parser(scalar).call(quoted);
        };
    }

    /** Returns a value's text as a part of a key. */
    static CodeBlock keyPart(Scalar scalar, CodeBlock value, CodeBlock label) {
        return switch (family(scalar)) {
            case "Long" -> CodeBlock.of("$T.toString($L)", Long.class, value);
            case "Uuid" -> CodeBlock.of("$L.toString()", value);
            default -> text(scalar, value, label);
        };
    }

    /** Reverses {@link #keyPart}. */
    static CodeBlock parseKeyPart(Scalar scalar, CodeBlock part, CodeBlock label) {
        Class<?> type = Scalars.javaType(scalar);
        return switch (scalar) {
            case STRING -> part;
            case UUID -> CodeBlock.of("$T.parseUuid($L, $L)", KeyParts.class, part, label);
            case BYTE, SHORT, INT, LONG ->
                CodeBlock.of(
                        "$1L$2T.parseLong($3L, $4T.MIN_VALUE, $4T.MAX_VALUE, $5L)",
                        scalar == Scalar.LONG ? "" : "(" + ClassName.get(type).unbox() + ") ",
                        KeyParts.class,
                        part,
                        type,
                        label);
            default ->
                CodeBlock.of(
                        "$T.<$T>parse($L,$W$L,$Wparsed -> $L,$W$L)",
                        KeyParts.class,
                        type,
                        part,
                        parser(scalar).reference(),
                        text(scalar, CodeBlock.of("parsed"), label),
                        label);
        };
    }

    private static CodeBlock text(Scalar scalar, CodeBlock value, CodeBlock label) {
        return switch (scalar) {
            case STRING -> value;
            case YEAR_MONTH -> CodeBlock.of("$T.ofYearMonth($L)", ValueText.class, value);
            case LOCALE -> CodeBlock.of("$T.ofLocale($L, $L)", ValueText.class, value, label);
            default -> CodeBlock.of("$T.valueOf($L)", String.class, value);
        };
    }

    private static Parser parser(Scalar scalar) {
        Class<?> type = Scalars.javaType(scalar);
        return switch (scalar) {
            case BOOLEAN -> new Parser(type, "valueOf");
            case FLOAT -> new Parser(type, "parseFloat");
            case DOUBLE -> new Parser(type, "parseDouble");
            case BIG_DECIMAL, BIG_INTEGER -> new Parser(type, "new");
            case UUID -> new Parser(type, "fromString");
            case URI -> new Parser(type, "create");
            case ZONE_ID, ZONE_OFFSET -> new Parser(type, "of");
            case CURRENCY -> new Parser(type, "getInstance");
            case YEAR -> new Parser(ValueText.class, "parseYear");
            case LOCALE -> new Parser(ValueText.class, "parseLocale");
            case INSTANT, DATE, DURATION, PERIOD, YEAR_MONTH, MONTH_DAY, LOCAL_DATE, LOCAL_TIME, OFFSET_TIME ->
                new Parser(type, "parse");
            case LOCAL_DATE_TIME, OFFSET_DATE_TIME, ZONED_DATE_TIME -> new Parser(type, "parse");
            case BYTE, SHORT, INT, LONG, CHAR, STRING, BYTES ->
                throw new IllegalArgumentException(scalar + " has literals, and needs no parser");
        };
    }
}
