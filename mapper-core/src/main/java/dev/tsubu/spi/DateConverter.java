package dev.tsubu.spi;

import dev.tsubu.annotations.Converter;
import java.time.Instant;
import java.util.Date;

/** Stores a {@link Date} as a timestamp. Generated code uses it for each date that has no converter of its own. */
@SuppressWarnings("JavaUtilDate")
public final class DateConverter implements Converter<Date, Instant> {
    /** Creates the converter. */
    public DateConverter() {}

    /**
     * Returns the date's instant.
     *
     * @throws IllegalArgumentException if it is a {@code java.sql.Timestamp} with a fraction of a millisecond
     */
    @Override
    public Instant toStored(Date value) {
        // Not toInstant(), which JDBC's Date and Time refuse.
        Instant instant = Instant.ofEpochMilli(value.getTime());
        // By name, since an application need not have the module java.sql.
        if (value.getClass().getName().equals("java.sql.Timestamp")
                && !value.toInstant().equals(instant)) {
            throw new IllegalArgumentException("Cannot encode a java.sql.Timestamp as a Date: it has a fraction of a"
                    + " millisecond, which would be lost. Declare the column as an Instant");
        }
        return instant;
    }

    @Override
    public Date fromStored(Instant stored) {
        return Date.from(stored);
    }
}
