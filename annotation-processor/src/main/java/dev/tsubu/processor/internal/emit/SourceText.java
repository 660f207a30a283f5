package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.CodeBlock;
import java.util.HexFormat;

/** Puts text into source code so that it stays text. */
final class SourceText {
    private SourceText() {}

    /** Returns a string literal. JavaPoet's own would break its line at U+2028 and U+2029. */
    static CodeBlock literal(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\') {
                literal.append('\\').append(c);
            } else if (c < ' ') {
                // Octal, since the compiler would turn a Unicode escape of a line break back into one.
                literal.append('\\').append('0').append(c >> 3).append(c & 7);
            } else {
                literal.append(c);
            }
        }
        return CodeBlock.of("$L", ascii(literal.append('"').toString()));
    }

    /** Returns source that means the same in any encoding that the compiler is given. */
    static String ascii(String source) {
        StringBuilder ascii = new StringBuilder();
        for (int i = 0; i < source.length(); i++) {
            char c = source.charAt(i);
            if (c < 0x7f) {
                ascii.append(c);
            } else {
                ascii.append("\\u").append(HexFormat.of().toHexDigits(c));
            }
        }
        return ascii.toString();
    }
}
