package dev.tsubu.internal.format.perl;

import dev.tsubu.internal.format.KeyText;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Keys as Perl makes them: the parts joined by colons, with nothing escaped, and a boolean as 1 or 0. */
final class PerlKeys {
    private final String table;
    private final List<ColumnDescriptor> columns;
    private final String option;

    PerlKeys(ModelDescriptor model, String option) {
        this.table = model.name();
        this.columns = model.keyColumns();
        this.option = option;
    }

    String join(List<String> parts) {
        StringJoiner joiner = new StringJoiner(":");
        for (int i = 0; i < parts.size(); i++) {
            joiner.add(!isBoolean(i) ? parts.get(i) : Boolean.parseBoolean(parts.get(i)) ? "1" : "0");
        }
        String joined = joiner.toString();
        if (joined.chars().anyMatch(KeyText::isSpaceOrControl)) {
            throw new IllegalArgumentException("A key of table '" + table + "' holds a space or a control"
                    + " character, which format=" + option + " cannot store: Perl does not escape keys");
        }
        return joined;
    }

    List<String> split(String joined) {
        List<String> parts = new ArrayList<>(Arrays.asList(joined.split(":", -1)));
        int surplus = parts.size() - columns.size();
        // Wherever the surplus colons go, the parts name the same item.
        int text = columns.stream().map(PerlKeys::mayHoldColons).toList().lastIndexOf(true);
        if (surplus < 0 || (surplus > 0 && text < 0)) {
            throw new IllegalArgumentException("expected " + columns.size() + " key parts, found " + parts.size());
        }
        if (surplus > 0) {
            List<String> pieces = parts.subList(text, text + surplus + 1);
            String whole = String.join(":", pieces);
            pieces.clear();
            parts.add(text, whole);
        }
        for (int i = 0; i < parts.size(); i++) {
            if (isBoolean(i)) {
                parts.set(
                        i,
                        switch (parts.get(i)) {
                            case "1" -> "true";
                            case "0" -> "false";
                            default -> throw new IllegalArgumentException("expected 1 or 0 for a boolean key part");
                        });
            }
        }
        return parts;
    }

    void requireWritable(List<String> parts) {
        for (int i = 0; i < parts.size() - 1; i++) {
            if (parts.get(i).contains(":")) {
                throw new IllegalArgumentException("Key column "
                        + columns.get(i).name() + " of table '" + table
                        + "' holds a colon, which format=" + option + " can store only in a key's last part: Perl"
                        + " joins the parts with colons. No row was changed");
            }
        }
    }

    private boolean isBoolean(int part) {
        return columns.get(part).type() == StoredType.Scalar.BOOLEAN;
    }

    private static boolean mayHoldColons(ColumnDescriptor column) {
        return column.type() instanceof StoredType.Scalar scalar
                && switch (scalar) {
                    case CHAR,
                            STRING,
                            URI,
                            INSTANT,
                            DATE,
                            LOCAL_TIME,
                            LOCAL_DATE_TIME,
                            OFFSET_TIME,
                            OFFSET_DATE_TIME,
                            ZONED_DATE_TIME,
                            ZONE_ID,
                            ZONE_OFFSET -> true;
                    case BOOLEAN,
                            BYTE,
                            SHORT,
                            INT,
                            LONG,
                            FLOAT,
                            DOUBLE,
                            BYTES,
                            UUID,
                            BIG_DECIMAL,
                            BIG_INTEGER,
                            DURATION,
                            LOCAL_DATE,
                            YEAR,
                            YEAR_MONTH,
                            MONTH_DAY,
                            PERIOD,
                            CURRENCY,
                            LOCALE -> false;
                };
    }
}
