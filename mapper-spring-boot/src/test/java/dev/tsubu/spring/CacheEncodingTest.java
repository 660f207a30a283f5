package dev.tsubu.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Version;
import dev.tsubu.spring.shop.Account;
import dev.tsubu.spring.shop.AccountTable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.Month;
import java.time.MonthDay;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import kotlin.collections.CollectionsKt;
import kotlin.collections.MapsKt;
import kotlin.collections.SetsKt;
import org.junit.jupiter.api.Test;
import org.springframework.cache.interceptor.SimpleKey;

@SuppressWarnings({"JdkObsolete", "JavaUtilDate"})
class CacheEncodingTest {
    @Model(realName = "line")
    @StripKeys
    record Line(
            @Key String order,
            @Key int number,
            String item,
            @Version long version) {}

    static final class Paged extends ArrayList<String> {
        private static final long serialVersionUID = 1;
    }

    private static final Account ADA = new Account(1, "ada@example.com");
    private static final ZonedDateTime REPEATED_HOUR = ZonedDateTime.parse("2026-10-25T02:30+01:00[Europe/Berlin]");
    private static final List<Object> SCALARS = List.of(
            "",
            "1",
            "null",
            "日本 :%{",
            true,
            (byte) 1,
            (short) 1,
            1,
            1L,
            Long.MIN_VALUE,
            1f,
            1d,
            0d,
            -0d,
            Double.NaN,
            '1',
            BigInteger.ONE,
            new BigDecimal("1.0"),
            new BigDecimal("1.00"),
            new UUID(1, 2),
            URI.create("https://example.com/?q"),
            Currency.getInstance("JPY"),
            Locale.JAPAN,
            Instant.MAX,
            Duration.ofNanos(-1),
            Period.of(1, -2, 3),
            Year.of(1),
            YearMonth.of(12_000, 1),
            MonthDay.of(2, 29),
            REPEATED_HOUR,
            REPEATED_HOUR.withEarlierOffsetAtOverlap(),
            REPEATED_HOUR.toLocalDate(),
            REPEATED_HOUR.toLocalTime(),
            REPEATED_HOUR.toLocalDateTime(),
            REPEATED_HOUR.toOffsetDateTime(),
            REPEATED_HOUR.toOffsetDateTime().toOffsetTime(),
            REPEATED_HOUR.getZone(),
            ZoneOffset.UTC,
            DayOfWeek.MONDAY,
            Month.JANUARY);

    private final CacheValues values = new CacheValues(new CachedTypes(List.of()));

    @Test
    void scalarsModelsAndTheirCollectionsComeBackEqual() {
        Stream<Object> others = Stream.of(
                null,
                new byte[] {0, -1},
                ADA,
                new Line("a:b", 2, "tea", 7),
                new Line("", 0, "", 0),
                Optional.empty(),
                Optional.of(List.of(ADA)),
                Arrays.asList(ADA, null, Optional.of(1)),
                Set.of(),
                Map.of(ADA, Set.of(1L)),
                Collections.singletonMap(null, null),
                List.of(Map.of("a", List.of())),
                SCALARS,
                SCALARS.subList(1, 3),
                Map.of("a", 1).keySet());

        Stream.concat(SCALARS.stream(), others)
                .forEach(value -> assertThat(copyOf(value)).isEqualTo(value));
    }

    @Test
    void collectionComesBackInItsOrderAndFitsAnyTypeThatAMethodCanDeclare() {
        List<Integer> items = List.of(3, 1, 2);
        for (Object value : List.of(
                new ArrayList<>(items),
                new LinkedList<>(items),
                new ArrayDeque<>(items),
                new HashSet<>(items),
                new LinkedHashSet<>(items),
                new TreeSet<>(items),
                new HashMap<>(Map.of(1, 2)),
                new TreeMap<>(Map.of(1, 2)))) {
            assertThat(copyOf(value)).isInstanceOf(value.getClass()).hasToString(value.toString());
        }
        assertThat(copyOf(Collections.unmodifiableSortedSet(new TreeSet<>(items))))
                .isInstanceOf(TreeSet.class);
    }

    @Test
    void kotlinsOwnCollectionsAreTaken() {
        for (Object empty : List.of(
                CollectionsKt.emptyList(), SetsKt.emptySet(), MapsKt.emptyMap(), CollectionsKt.createListBuilder())) {
            assertThat(copyOf(empty)).isEqualTo(empty);
        }
    }

    @Test
    void anyOtherValueIsRefusedByItsType() {
        for (Object value : List.of(
                new Date(0),
                new Object(),
                new String[0],
                new Paged(),
                new ConcurrentHashMap<>(),
                EnumSet.of(Month.MAY),
                new TreeSet<String>(Comparator.reverseOrder()),
                Map.entry(1, 2))) {
            assertThatThrownBy(() -> values.encode(List.of(Optional.of(value))))
                    .isInstanceOf(CacheValues.RefusedType.class)
                    .hasMessageContaining("Cannot cache a " + value.getClass().getName());
        }
    }

    @Test
    void listThatHoldsItselfIsRefused() {
        List<Object> loop = new ArrayList<>();
        loop.add(List.of(loop));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> values.encode(loop))
                .withMessageContaining("nested");
    }

    @Test
    void storedBytesNameNoClassAndOnlyKnownTypesAreRead() {
        byte[] stored = values.encode(ADA);

        assertThat(stored).asString().doesNotContain("Account");
        assertThat(new CacheValues(new CachedTypes(List.of(AccountTable.class))).decode(stored))
                .isEqualTo(ADA);
        assertThatThrownBy(() -> new CacheValues(new CachedTypes(List.of())).decode(stored))
                .isInstanceOf(CacheValues.UnknownType.class);
    }

    @Test
    void truncatedValueNeverDecodes() {
        byte[] stored = values.encode(List.of(ADA, Optional.of("a"), Map.of(1, Month.MAY)));

        for (int length = 0; length < stored.length; length++) {
            byte[] cut = Arrays.copyOf(stored, length);
            assertThatThrownBy(() -> values.decode(cut)).isInstanceOf(RuntimeException.class);
        }
    }

    @Test
    void differentKeysHaveDifferentTextAndEqualOnesTheSame() {
        List<Object> keys = new ArrayList<>(SCALARS);
        keys.addAll(List.of(
                SimpleKey.EMPTY,
                List.of(),
                new SimpleKey((Object) null),
                new SimpleKey("1"),
                List.of("1"),
                new SimpleKey("a, b"),
                new SimpleKey("a", "b"),
                "\ud800",
                "\ud801",
                "?",
                "x".repeat(9_000),
                "x".repeat(9_001)));
        Random random = new Random(1);
        List<String> pieces = List.of("", ",", "=", "7=string=", "8=string=", ",7=string=", ")", "(");
        for (int i = 0; i < 5_000; i++) {
            keys.add(new SimpleKey(Stream.generate(() -> pieces.get(random.nextInt(8)) + pieces.get(random.nextInt(8)))
                    .limit(random.nextInt(4))
                    .toArray()));
        }

        assertThat(keys.stream().map(CacheKey::of).distinct()).hasSameSizeAs(Set.copyOf(keys));
        assertThat(CacheKey.of(new SimpleKey("ada", 7, new byte[] {1})))
                .isEqualTo("(10=string=ada,5=int=7,10=bytes=AQ==,)");
    }

    @Test
    void anyOtherKeyIsRefusedByItsType() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CacheKey.of(new SimpleKey(1, ADA)))
                .withMessageContaining(Account.class.getName())
                .withMessageNotContaining(ADA.email());
    }

    private Object copyOf(Object value) {
        return values.decode(values.encode(value));
    }
}
