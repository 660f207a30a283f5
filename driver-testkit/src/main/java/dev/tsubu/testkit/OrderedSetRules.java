package dev.tsubu.testkit;

import static dev.tsubu.spi.Capability.ORDERED_SETS;
import static dev.tsubu.spi.Capability.SCAN;
import static dev.tsubu.testkit.StoreUnderTest.bytes;
import static dev.tsubu.testkit.StoreUnderTest.deadline;
import static dev.tsubu.testkit.StoreUnderTest.drain;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.OrderedSetSupport.Span;
import dev.tsubu.spi.OrderedSetSupport.Tally;
import dev.tsubu.spi.ScanSupport;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Named sets of byte strings. Members are written here in hexadecimal, which sorts as they do. */
abstract class OrderedSetRules {
    private static final HexFormat HEX = HexFormat.of();

    private final StoreUnderTest store;

    OrderedSetRules(StoreUnderTest store) {
        this.store = store;
    }

    @Test
    void membersSortAsUnsignedBytesAndComeOnce() {
        if (store.refuses(ORDERED_SETS)) {
            return;
        }
        String longest = "ab".repeat(10_000);
        add("s", "ff", "80", "0000", "7f", longest, "00", "ff00", "2b", "2d");
        add("s", "80");
        add("s2", "01");

        assertThat(range("s", "", null, false, 100))
                .containsExactly("00", "0000", "2b", "2d", "7f", "80", longest, "ff", "ff00");
    }

    @Test
    void rangesAgreeWithASortedList() {
        if (store.refuses(ORDERED_SETS)) {
            return;
        }
        // These bytes mean something in the bounds of some stores.
        List<String> sorted = List.of("00", "0000", "0001", "28", "2b", "2d", "3a", "5b", "5b00", "80", "ff", "ffff");
        add("s", sorted.toArray(String[]::new));
        List<String> bounds = List.of("00", "0000", "01", "2b", "2d", "5b", "81", "ff", "ffffff");
        Random random = new Random(1);

        for (int i = 0; i < 150; i++) {
            String from = random.nextInt(4) == 0 ? "" : bounds.get(random.nextInt(bounds.size()));
            String to = random.nextInt(4) == 0 ? null : bounds.get(random.nextInt(bounds.size()));
            boolean descending = random.nextBoolean();
            int limit = 1 + random.nextInt(sorted.size());
            List<String> expected = sorted.stream()
                    .filter(member -> member.compareTo(from) >= 0 && (to == null || member.compareTo(to) < 0))
                    .sorted(descending ? Comparator.reverseOrder() : Comparator.naturalOrder())
                    .toList();

            assertThat(range("s", from, to, descending, limit))
                    .as("from '%s' to '%s', descending %s, limit %s", from, to, descending, limit)
                    .isEqualTo(expected.stream().limit(limit).toList());
            Span span = new Span(store.key("s"), HEX.parseHex(from), to == null ? null : HEX.parseHex(to), descending);
            List<Span> spans = List.of(span, new Span(store.key("never"), new byte[0], null, false), span);
            List<String> first = expected.stream().limit(limit).toList();
            List<List<byte[]>> all = sets().rangeAll(spans, limit, deadline());
            if (all != null) {
                assertThat(all)
                        .map(members -> members.stream().map(HEX::formatHex).toList())
                        .containsExactly(first, List.of(), first);
            }
            assertThat(sets().countAll(spans, deadline())).isIn(null, 2L * expected.size());
            Tally tally = sets().tally(span, limit, null, deadline());
            if (tally != null) {
                assertThat(tally.count()).isEqualTo(expected.size());
                assertThat(tally.nth())
                        .isEqualTo(limit > expected.size() ? null : HEX.parseHex(expected.get(limit - 1)));
            }
        }
    }

    @Test
    void tallyIsDeclinedAlwaysOrReadsItsKeyToo() {
        if (store.refuses(ORDERED_SETS)) {
            return;
        }
        add("s", "01", "02");
        store.store("k", "value");
        Span all = new Span(store.key("s"), new byte[0], null, false);
        Span none = new Span(store.key("never"), new byte[0], null, true);

        Tally present = sets().tally(all, Long.MAX_VALUE, store.key("k"), deadline());
        Tally absent = sets().tally(none, 1, store.key("absent"), deadline());

        assertThat(absent).isEqualTo(present == null ? null : new Tally(0, null, null));
        if (present != null) {
            assertThat(present.count()).isEqualTo(2);
            assertThat(present.nth()).isNull();
            assertThat(requireNonNull(present.item()).value()).isEqualTo(bytes("value"));
        }
    }

    @Test
    void peeksGiveAtLeastTheEndThatWasAskedFor() {
        store.store("long", "abcdef");
        store.store("short", "a");
        List<byte[]> keys = List.of(store.key("long"), store.key("absent"), store.key("short"));

        List<byte @Nullable []> starts = store.driver.peekAll(keys, 2, deadline());
        List<byte @Nullable []> ends = store.driver.peekAll(keys, -2, deadline());

        assertThat(starts.get(0)).startsWith(bytes("ab"));
        assertThat(ends.get(0)).endsWith(bytes("ef"));
        for (List<byte @Nullable []> peeked : List.of(starts, ends)) {
            assertThat(peeked.get(1)).isNull();
            assertThat(peeked.get(2)).isEqualTo(bytes("a"));
        }
    }

    @Test
    void rangeFillsItsLimitPastRemovedMembers() {
        if (store.refuses(ORDERED_SETS)) {
            return;
        }
        String[] all = IntStream.range(0, 1_000)
                .mapToObj(i -> HEX.toHexDigits((short) i))
                .toArray(String[]::new);
        add("s", all);
        assertThat(range("s", "", null, false, 2_000)).isEqualTo(List.of(all));

        sets().removeAll(members("s", Arrays.copyOfRange(all, 1, 999)), deadline());

        assertThat(range("s", "", null, false, 2)).containsExactly(all[0], all[999]);
        assertThat(range("s", "", null, true, 2)).containsExactly(all[999], all[0]);
    }

    @Test
    void oneBatchReachesManySets() {
        if (store.refuses(ORDERED_SETS)) {
            return;
        }
        List<String> names = IntStream.range(0, 20).mapToObj(i -> "s" + i).toList();

        sets().addAll(
                        names.stream()
                                .map(name -> new Member(store.key(name), bytes(name)))
                                .toList(),
                        deadline());

        assertThat(names)
                .allSatisfy(name ->
                        assertThat(range(name, "", null, false, 9)).containsExactly(HEX.formatHex(bytes(name))));
        assertThat(setNames("s")).hasSameElementsAs(names);
    }

    @Test
    void setExistsOnlyWhileItHasMembers() {
        if (store.refuses(ORDERED_SETS)) {
            return;
        }
        add("s", "01");
        sets().removeAll(members("s", "01", "02"), deadline());
        sets().removeAll(members("never", "01"), deadline());

        assertThat(setNames("")).isEmpty();
        assertThat(range("s", "", null, false, 9)).isEmpty();

        add("s", "01");
        assertThat(setNames("")).containsOnly("s");
    }

    @Test
    void keysAndSetsAreScannedApartByLiteralPrefix() {
        if (store.refuses(ORDERED_SETS, SCAN)) {
            return;
        }
        add("*set", "01");
        add("other", "01");
        store.store("*key", "1");

        assertThat(setNames("*")).containsOnly("*set");
        assertThat(drain(((ScanSupport) store.driver).scan(store.key(""))))
                .extracting(found -> store.name(found.key()))
                .containsOnly("*key");
        assertThat(drain(((ScanSupport) store.driver).scanStarts(store.key(""), 4)))
                .isNotEmpty()
                .allSatisfy(found -> {
                    assertThat(store.name(found.key())).isEqualTo("*key");
                    assertThat(found.start()).isEqualTo(bytes("1"));
                });
    }

    @Test
    void evictionRiskIsAReasonOrNothing() {
        if (store.refuses(ORDERED_SETS)) {
            return;
        }
        assertThat(sets().evictionRisk(deadline()).orElse("none")).isNotBlank();
    }

    private OrderedSetSupport sets() {
        return (OrderedSetSupport) store.driver;
    }

    private void add(String set, String... members) {
        sets().addAll(members(set, members), deadline());
    }

    private List<Member> members(String set, String... members) {
        return Stream.of(members)
                .map(member -> new Member(store.key(set), HEX.parseHex(member)))
                .toList();
    }

    private List<String> range(String set, String from, @Nullable String to, boolean descending, int limit) {
        return sets()
                .range(
                        store.key(set),
                        HEX.parseHex(from),
                        to == null ? null : HEX.parseHex(to),
                        descending,
                        limit,
                        deadline())
                .stream()
                .map(HEX::formatHex)
                .toList();
    }

    private List<String> setNames(String prefix) {
        return drain(sets().scanSets(store.key(prefix))).stream()
                .map(store::name)
                .toList();
    }
}
