package dev.tsubu.it.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.Query;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each type of sort column orders its rows as Java orders its values. */
class SortOrderTest {
    @Model
    record Sample(
            @Key int id,
            @Index(orderBy = "whole") int a,
            @Index(orderBy = "real") int b,
            @Index(orderBy = "decimal") int c,
            @Index(orderBy = "big") int d,
            @Index(orderBy = "text") int e,
            @Index(orderBy = "instant") int f,
            @Index(orderBy = "date") int g,
            @Index(orderBy = "time") int h,
            @Index(orderBy = "local") int i,
            @Index(orderBy = "zoned") int j,
            @Index(orderBy = "duration") int k,
            long whole,
            double real,
            BigDecimal decimal,
            BigInteger big,
            String text,
            Instant instant,
            LocalDate date,
            LocalTime time,
            LocalDateTime local,
            ZonedDateTime zoned,
            Duration duration) {}

    private static final int ROWS = 400;
    private static final List<String> LETTERS = List.of("\0", "\1", "a", "b", "é", "\uFFFF", "😀");
    private static final List<Double> EDGES = List.of(
            0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Double.MIN_VALUE, -Double.MIN_VALUE);

    private final Random random = new Random(6);

    @Test
    void everySortableTypeKeepsItsOrder() {
        try (Mapper mapper = Mapper.open("memory:")) {
            var samples = SortOrderTest_SampleTable.open(mapper);
            samples.putAll(IntStream.range(0, ROWS).mapToObj(this::sample).toList());

            check(samples.findByA(0), Sample::whole, Comparator.naturalOrder());
            check(samples.findByB(0), Sample::real, Comparator.naturalOrder());
            check(samples.findByC(0), Sample::decimal, Comparator.naturalOrder());
            check(samples.findByD(0), Sample::big, Comparator.naturalOrder());
            check(
                    samples.findByE(0),
                    Sample::text,
                    Comparator.comparing(s -> s.codePoints().toArray(), Arrays::compare));
            check(samples.findByF(0), Sample::instant, Comparator.naturalOrder());
            check(samples.findByG(0), Sample::date, Comparator.naturalOrder());
            check(samples.findByH(0), Sample::time, Comparator.naturalOrder());
            check(samples.findByI(0), Sample::local, Comparator.naturalOrder());
            check(samples.findByJ(0), Sample::zoned, Comparator.comparing(ZonedDateTime::toInstant));
            check(samples.findByK(0), Sample::duration, Comparator.naturalOrder());
        }
    }

    private <S> void check(Query<S, Sample> query, Function<Sample, S> column, Comparator<S> order) {
        List<S> values = query.stream().map(column).toList();
        assertThat(values).hasSize(ROWS).isSortedAccordingTo(order);
        for (int round = 0; round < 10; round++) {
            S from = values.get(random.nextInt(ROWS));
            S to = values.get(random.nextInt(ROWS));
            assertThat(query.range(from, to).stream().map(column))
                    .containsExactlyElementsOf(values.stream()
                            .filter(value -> order.compare(from, value) <= 0 && order.compare(value, to) < 0)
                            .toList());
        }
    }

    private Sample sample(int id) {
        Instant instant = Instant.ofEpochSecond(number(42), random.nextInt(3) * 499_999_999L);
        LocalDateTime local = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
        return SortOrderTest_SampleTable.builder()
                .id(id)
                .whole(number(64))
                .real(id < EDGES.size() ? EDGES.get(id) : number(64) / 1000.0)
                .decimal(BigDecimal.valueOf(number(20), random.nextInt(-3, 6)))
                .big(BigInteger.valueOf(number(64)).pow(3))
                .text(random.ints(random.nextInt(4), 0, LETTERS.size())
                        .mapToObj(LETTERS::get)
                        .collect(Collectors.joining()))
                .instant(instant)
                .date(local.toLocalDate())
                .time(local.toLocalTime())
                .local(local)
                .zoned(local.atZone(ZoneId.of(random.nextBoolean() ? "Asia/Tokyo" : "America/Lima")))
                .duration(Duration.ofNanos(number(64)))
                .build();
    }

    /** Returns a number of either sign and of any size up to so many bits. */
    private long number(int bits) {
        return random.nextLong() >> (63 - random.nextInt(bits));
    }
}
