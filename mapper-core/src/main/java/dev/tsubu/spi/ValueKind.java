package dev.tsubu.spi;

/** What the first byte of a MessagePack value says it is. */
enum ValueKind {
    NIL("nil"),
    BOOLEAN("a boolean"),
    INTEGER("an integer"),
    FLOAT("a float"),
    STRING("a string"),
    BINARY("binary"),
    ARRAY("an array"),
    MAP("a map"),
    EXTENSION("an extension"),
    RESERVED("the reserved byte 0xc1");

    final String description;

    ValueKind(String description) {
        this.description = description;
    }

    static ValueKind of(int code) {
        if (code < Pack.FIXMAP || code >= Pack.NEGATIVE_FIXINT) {
            return INTEGER;
        }
        if (code < Pack.NIL) {
            return code >= Pack.FIXSTR ? STRING : code >= Pack.FIXARRAY ? ARRAY : MAP;
        }
        if (code >= Pack.UINT8 && code <= Pack.FIXEXT16) {
            return code <= Pack.INT64 ? INTEGER : EXTENSION;
        }
        return switch (code) {
            case Pack.NIL -> NIL;
            case Pack.FALSE, Pack.TRUE -> BOOLEAN;
            case Pack.BIN8, Pack.BIN16, Pack.BIN32 -> BINARY;
            case Pack.EXT8, Pack.EXT16, Pack.EXT32 -> EXTENSION;
            case Pack.FLOAT32, Pack.FLOAT64 -> FLOAT;
            case Pack.STR8, Pack.STR16, Pack.STR32 -> STRING;
            case Pack.ARRAY16, Pack.ARRAY32 -> ARRAY;
            case Pack.MAP16, Pack.MAP32 -> MAP;
            default -> RESERVED;
        };
    }
}
