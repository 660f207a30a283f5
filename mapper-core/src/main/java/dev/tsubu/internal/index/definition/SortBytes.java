package dev.tsubu.internal.index.definition;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.msgpack.ValueKind;
import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.ValueText;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Encodes values so that their unsigned bytes sort as they do, null first. No encoding is a prefix of another. */
final class SortBytes {
    private static final int LEAP_YEAR = 1972;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    SortBytes add(@Nullable RawValue value, StoredType type) {
        out.write(value == null ? 0 : 1);
        if (value == null) {
            return this;
        }
        RowReader in = value.reader();
        if (type instanceof StoredType.Scalar scalar) {
            addScalar(in, scalar);
        } else if (value.kind() == ValueKind.INTEGER) {
            out.write(0);
            addSigned(in.readLong());
        } else {
            out.write(1);
            addBytes(in.readString().getBytes(UTF_8));
        }
        return this;
    }

    byte[] toByteArray() {
        return out.toByteArray();
    }

    private void addScalar(RowReader in, StoredType.Scalar type) {
        // An expression, so that a new scalar is a compile error here.
        Runnable add = switch (type) {
            case BOOLEAN -> () -> out.write(in.readBoolean() ? 1 : 0);
            case BYTE, SHORT, INT, LONG -> () -> addSigned(in.readLong());
            case FLOAT, DOUBLE -> () -> addDouble(in.readDouble());
            case BIG_DECIMAL, BIG_INTEGER -> () -> addDecimal(Decimal.of(in.readBigNumber(BigDecimal::new, "number")));
            case CHAR, STRING, URI, PERIOD, ZONE_ID, ZONE_OFFSET, CURRENCY, LOCALE ->
                () -> addBytes(in.readString().getBytes(UTF_8));
            case BYTES -> () -> addBytes(in.readBytes());
            case UUID -> () -> addUuid(in.readUuid());
            case INSTANT, DATE -> () -> addInstant(in.readInstant());
            case DURATION -> () -> addDuration(in.readText(Duration::parse, "Duration"));
            case YEAR ->
                () -> addSigned(in.readText(ValueText::parseYear, "Year").getValue());
            case YEAR_MONTH ->
                () -> addDate(in.readText(YearMonth::parse, "YearMonth").atDay(1));
            case MONTH_DAY ->
                () -> addDate(in.readText(MonthDay::parse, "MonthDay").atYear(LEAP_YEAR));
            case LOCAL_DATE -> () -> addDate(in.readText(LocalDate::parse, "LocalDate"));
            case LOCAL_TIME ->
                () -> addSigned(in.readText(LocalTime::parse, "LocalTime").toNanoOfDay());
            case OFFSET_TIME ->
                () -> addInstant(in.readText(OffsetTime::parse, "OffsetTime")
                        .atDate(LocalDate.EPOCH)
                        .toInstant());
            case LOCAL_DATE_TIME ->
                () -> addInstant(
                        in.readText(LocalDateTime::parse, "LocalDateTime").toInstant(ZoneOffset.UTC));
            // By the stored offset and not the zone, whose rules can change under an entry.
            case OFFSET_DATE_TIME, ZONED_DATE_TIME ->
                () -> addInstant(in.readText(text -> OffsetDateTime.parse(text.split("\\[", 2)[0]), "date and time")
                        .toInstant());
        };
        add.run();
    }

    private void addDouble(double value) {
        // Adding zero makes -0.0 into 0.0, so that a range from 0 holds both.
        long bits = Double.doubleToLongBits(value + 0.0);
        addSigned(bits < 0 ? bits ^ Long.MAX_VALUE : bits);
    }

    private void addUuid(UUID uuid) {
        addUnsigned(uuid.getMostSignificantBits(), Long.BYTES);
        addUnsigned(uuid.getLeastSignificantBits(), Long.BYTES);
    }

    private void addDuration(Duration duration) {
        addSigned(duration.toSeconds());
        addUnsigned(duration.toNanosPart(), Integer.BYTES);
    }

    private void addDate(LocalDate date) {
        addSigned(date.toEpochDay());
    }

    private void addInstant(Instant instant) {
        addSigned(instant.getEpochSecond());
        addUnsigned(instant.getNano(), Integer.BYTES);
    }

    private void addDecimal(Decimal number) {
        out.write(number.signum() + 1);
        int flip = number.signum() < 0 ? -1 : 0;
        addSigned(number.exponent() ^ flip);
        number.digits().chars().forEach(digit -> out.write(digit ^ flip));
        out.write(flip);
    }

    private void addBytes(byte[] bytes) {
        for (byte b : bytes) {
            out.write(b);
            if (b == 0) {
                out.write(0xff);
            }
        }
        out.write(0);
        out.write(1);
    }

    private void addSigned(long value) {
        addUnsigned(value ^ Long.MIN_VALUE, Long.BYTES);
    }

    private void addUnsigned(long value, int bytes) {
        for (int shift = (bytes - 1) * Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
            out.write((int) (value >>> shift));
        }
    }
}
