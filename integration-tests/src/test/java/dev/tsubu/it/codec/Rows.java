package dev.tsubu.it.codec;

import dev.tsubu.Schema;
import dev.tsubu.it.codec.Models.Every;
import java.util.HexFormat;

/** Short ways to write and read the model that has every type. */
final class Rows {
    static final Schema<Integer, Every> EVERY = Models_EveryTable.SCHEMA;

    private Rows() {}

    static Models_EveryTable.Builder every() {
        return Models_EveryTable.builder();
    }

    static byte[] hex(String spaced) {
        return HexFormat.of().parseHex(spaced.replace(" ", ""));
    }

    static Every decode(String hex) {
        return EVERY.decode(0, hex(hex));
    }

    static Every roundTrip(Models_EveryTable.Builder row) {
        return EVERY.decode(0, EVERY.encode(row.build()));
    }
}
