package dev.tsubu.it.classes;

import dev.tsubu.Schema;
import dev.tsubu.spi.RowWriter;
import java.util.List;

/** Stored rows for the tests of classes. */
final class Stored {
    private Stored() {}

    /** Returns a row of names, each followed by its value: null, text, an integer or a list of these. */
    static byte[] row(Object... namesAndValues) {
        RowWriter out = new RowWriter();
        out.writeMapHeader(namesAndValues.length / 2);
        for (Object next : namesAndValues) {
            write(out, next);
        }
        return out.toByteArray();
    }

    static <R> R roundTrip(Schema<?, R> schema, R row) {
        return schema.decode(schema.encode(row));
    }

    private static void write(RowWriter out, Object value) {
        if (value instanceof List<?> list) {
            out.writeArrayHeader(list.size());
            list.forEach(element -> write(out, element));
        } else if (value instanceof Integer number) {
            out.writeLong(number);
        } else if (value == null) {
            out.writeNil();
        } else {
            out.writeString((String) value);
        }
    }
}
