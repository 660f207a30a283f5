package dev.tsubu.internal.msgpack;

/** What the first byte of a MessagePack value says it is. */
public enum ValueKind {
    NIL("nil"),
    BOOLEAN("a boolean"),
    INTEGER("an integer"),
    FLOAT("a float"),
    STRING("a string"),
    BINARY("binary"),
    ARRAY("an array"),
    MAP("a map"),
    EXTENSION("an extension"),
    /** No value starts so: a reader refuses the byte. */
    RESERVED("the reserved byte 0xc1");

    private final String description;

    ValueKind(String description) {
        this.description = description;
    }

    /** Returns the kind of the value whose first byte is {@code code}, from 0 to 255. */
    public static ValueKind of(int code) {
        if (code < 0x80 || code >= 0xe0) {
            return INTEGER;
        }
        if (code < 0xc0) {
            return code >= 0xa0 ? STRING : code >= 0x90 ? ARRAY : MAP;
        }
        if (code >= 0xcc && code <= 0xd8) {
            return code <= 0xd3 ? INTEGER : EXTENSION;
        }
        return switch (code) {
            case 0xc0 -> NIL;
            case 0xc2, 0xc3 -> BOOLEAN;
            case 0xc4, 0xc5, 0xc6 -> BINARY;
            case 0xc7, 0xc8, 0xc9 -> EXTENSION;
            case 0xca, 0xcb -> FLOAT;
            case 0xd9, 0xda, 0xdb -> STRING;
            case 0xdc, 0xdd -> ARRAY;
            case 0xde, 0xdf -> MAP;
            default -> RESERVED;
        };
    }

    /** Returns what a message calls a value of this kind. */
    public String description() {
        return description;
    }
}
