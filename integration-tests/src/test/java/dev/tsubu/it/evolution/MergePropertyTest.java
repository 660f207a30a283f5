package dev.tsubu.it.evolution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tsubu.SchemaMismatchException;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.evolution.NewerShop.Card;
import dev.tsubu.it.evolution.NewerShop.Item;
import dev.tsubu.it.evolution.NewerShop.Level;
import dev.tsubu.it.evolution.NewerShop.Payment;
import dev.tsubu.it.evolution.NewerShop.Transfer;
import dev.tsubu.it.evolution.NewerShop.Voucher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Edits a random row of a newer model in ways that an older one can express, and has the older one store what it sees of
 * the result. The newer model must then read the edited row, with all that the older does not know.
 */
class MergePropertyTest {
    private static final List<Level> KNOWN = List.of(Level.LOW, Level.HIGH);
    private static final List<Level> ANY = List.of(Level.LOW, Level.HIGH, Level.GOLD, Level.IRON);

    private final Random random = new Random(20_100_119);
    private int serial;
    private boolean mayBeRefused;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anOlderReleaseChangesWhatItEditsAndNothingElse(boolean byGetAndPut) {
        int refused = 0;
        try (Site site = Stores.MEMORY.open()) {
            NewerShopTable newer = NewerShopTable.open(site.mapper());
            for (int round = 0; round < 1000; round++) {
                NewerShop stored = newer.put(anyRow());
                mayBeRefused = false;
                NewerShop edited = edit(stored);
                OlderShop seen = OlderShopTable.SCHEMA.decode(NewerShopTable.SCHEMA.encode(edited));
                OlderShopTable older = OlderShopTable.open(site.mapper());

                Throwable refusal = catchThrowable(() -> {
                    if (byGetAndPut) {
                        older.get(1L);
                        older.put(seen);
                    } else {
                        older.update(1L, row -> seen);
                    }
                });

                if (refusal != null) {
                    assertThat(refusal).as("round %d", round).isInstanceOf(SchemaMismatchException.class);
                    assertThat(mayBeRefused).as("round %d: %s", round, refusal).isTrue();
                    refused++;
                }
                assertThat(newer.get(1L)).as("round %d", round).contains(refusal == null ? edited : stored);
            }
        }
        assertThat(refused).as("both outcomes are tried").isBetween(10, 500);
    }

    private NewerShop edit(NewerShop row) {
        return new NewerShop(
                1,
                sometimes(row.visits(), visits -> visits + 1),
                sometimes(row.level(), level -> oneOf(KNOWN)),
                sometimes(row.main(), this::editItem),
                sometimes(row.items(), this::editItems),
                sometimes(row.saved(), saved -> new LinkedHashSet<>(editItems(List.copyOf(saved)))),
                sometimes(row.history(), this::editHistory),
                sometimes(row.seen(), this::editLevels),
                sometimes(row.byLevel(), map -> editMap(map, oneOf(KNOWN), this::editItem, this::plainItem)),
                sometimes(
                        row.shelves(),
                        map -> editMap(map, "s" + random.nextInt(3), this::editItems, () -> some(this::plainItem))),
                sometimes(row.payment(), this::editPayment),
                sometimes(row.payments(), this::editPayments),
                row.motto());
    }

    private Item editItem(Item item) {
        return new Item(
                item.name(),
                ++serial,
                item.levels() == null ? null : sometimes(item.levels(), this::editLevels),
                item.parts() == null ? null : sometimes(item.parts(), this::editItems),
                item.note());
    }

    private List<Item> editItems(List<Item> items) {
        List<Item> edited = new ArrayList<>(items);
        if (!items.isEmpty() && random.nextInt(8) == 0) {
            mayBeRefused = true;
            int at = random.nextInt(items.size());
            edited.set(at, editItem(items.get(at)));
        }
        edited.removeIf(item -> random.nextInt(4) == 0);
        some(this::plainItem).forEach(item -> insert(edited, item));
        return sometimes(edited, list -> shuffled(list, item -> false));
    }

    private List<Level> editHistory(List<Level> history) {
        List<Level> edited = new ArrayList<>(history);
        if (!history.isEmpty() && random.nextBoolean()) {
            mayBeRefused |= !KNOWN.contains(edited.remove(random.nextInt(history.size())));
        }
        insert(edited, oneOf(KNOWN));
        return shuffled(edited, level -> !KNOWN.contains(level));
    }

    private Set<Level> editLevels(Set<Level> levels) {
        Set<Level> edited = new LinkedHashSet<>(levels);
        edited.remove(oneOf(KNOWN));
        edited.add(oneOf(KNOWN));
        return edited;
    }

    private Payment editPayment(Payment payment) {
        if (payment instanceof Card card && random.nextBoolean()) {
            return new Card(++serial, card.note());
        }
        return payment instanceof Transfer ? new Card(++serial, null) : new Transfer(++serial, null);
    }

    private List<Payment> editPayments(List<Payment> payments) {
        List<Payment> edited = new ArrayList<>(payments);
        // The new transfer may take a card's very place, and must take nothing else of it.
        edited.removeIf(payment -> payment instanceof Card && random.nextBoolean());
        insert(edited, new Transfer(++serial, null));
        return sometimes(edited, list -> shuffled(list, Voucher.class::isInstance));
    }

    private <K, V> Map<K, V> editMap(Map<K, V> map, K key, UnaryOperator<V> edit, Supplier<V> create) {
        Map<K, V> edited = new LinkedHashMap<>(map);
        edited.compute(
                key,
                (unused, value) -> value == null ? create.get() : random.nextInt(4) == 0 ? null : edit.apply(value));
        return edited;
    }

    private NewerShop anyRow() {
        Map<Level, Item> byLevel = new LinkedHashMap<>();
        some(() -> byLevel.put(oneOf(ANY), anyItem(1)));
        Map<String, List<Item>> shelves = new LinkedHashMap<>();
        some(() -> shelves.put("s" + random.nextInt(3), some(() -> anyItem(1))));
        return new NewerShop(
                1,
                random.nextInt(300),
                oneOf(ANY),
                anyItem(2),
                some(() -> anyItem(2)),
                new LinkedHashSet<>(some(() -> anyItem(1))),
                some(() -> oneOf(ANY)),
                anyLevels(),
                byLevel,
                shelves,
                anyPayment(),
                some(this::anyPayment),
                anyNote());
    }

    private Item anyItem(int depth) {
        return new Item(
                "i" + ++serial,
                random.nextInt(3),
                anyLevels(),
                depth == 0 ? null : some(() -> anyItem(depth - 1)),
                anyNote());
    }

    /** Returns a new item as the older release would make it. */
    private Item plainItem() {
        return new Item("i" + ++serial, 3 + serial, null, null, null);
    }

    private Payment anyPayment() {
        return oneOf(List.of(new Card(++serial, anyNote()), new Transfer(serial, anyNote()), new Voucher(serial)));
    }

    private Set<Level> anyLevels() {
        return new LinkedHashSet<>(some(() -> oneOf(ANY)));
    }

    private String anyNote() {
        return random.nextBoolean() ? "n" + ++serial : null;
    }

    /** Shuffles, but keeps the order of the elements that the older release cannot tell apart. */
    private <T> List<T> shuffled(List<T> list, Predicate<T> alike) {
        List<T> shuffled = new ArrayList<>(list);
        Collections.shuffle(shuffled, random);
        Iterator<T> inOrder = list.stream().filter(alike).iterator();
        shuffled.replaceAll(element -> alike.test(element) ? inOrder.next() : element);
        return shuffled;
    }

    private <T> void insert(List<T> list, T element) {
        list.add(random.nextInt(list.size() + 1), element);
    }

    private <T> List<T> some(Supplier<T> element) {
        return Stream.generate(element).limit(random.nextInt(4)).toList();
    }

    private <T> T sometimes(T value, UnaryOperator<T> edit) {
        return random.nextBoolean() ? edit.apply(value) : value;
    }

    private <T> T oneOf(List<T> all) {
        return all.get(random.nextInt(all.size()));
    }
}
