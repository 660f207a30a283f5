package dev.tsubu.cli.json;

import java.util.List;
import java.util.Map;

/** A JSON value. A number keeps its text, because only its column says whether it is a float, a double or a decimal. */
public sealed interface Json {
    record Text(String value) implements Json {}

    record Num(String text) implements Json {
        boolean isInteger() {
            return text.chars().allMatch(c -> c == '-' || (c >= '0' && c <= '9'));
        }
    }

    /** {@code true}, {@code false} or {@code null}. */
    record Literal(String text) implements Json {
        static final Json NULL = new Literal("null");
    }

    record Array(List<Json> elements) implements Json {}

    /** An object, whose members keep their order. */
    record Obj(Map<String, Json> members) implements Json {}

    static Json of(String name, Json value) {
        return new Obj(Map.of(name, value));
    }

    static Json of(long number) {
        return new Num(Long.toString(number));
    }

    static Json texts(List<String> texts) {
        return new Array(texts.stream().<Json>map(Text::new).toList());
    }

    /** Returns a few words for this value in a message. */
    default String describe() {
        if (this instanceof Text text) {
            return "the string \"" + shortened(text.value()) + "\"";
        } else if (this instanceof Num number) {
            return "the number " + shortened(number.text());
        } else if (this instanceof Literal literal) {
            return literal.text();
        }
        return this instanceof Array ? "an array" : "an object";
    }

    static String shortened(String text) {
        return text.length() <= 60 ? text : text.substring(0, 57) + "...";
    }
}
