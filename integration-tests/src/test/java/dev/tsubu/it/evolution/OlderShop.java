package dev.tsubu.it.evolution;

import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Subtype;
import dev.tsubu.annotations.UnknownValue;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A model with embedded values, enums and subtypes in every kind of collection. */
@Model(realName = "shop")
@IgnoreNull
record OlderShop(
        @Key long id,
        int visits,
        Level level,
        Item main,
        List<Item> items,
        Set<Item> saved,
        List<Level> history,
        Set<Level> seen,
        Map<Level, Item> byLevel,
        Map<String, List<Item>> shelves,
        Payment payment,
        List<Payment> payments) {
    enum Level {
        @UnknownValue
        OTHER,
        LOW,
        HIGH
    }

    @Embeddable
    @IgnoreNull
    record Item(String name, int count, Set<Level> levels, List<Item> parts) {}

    @Embeddable
    sealed interface Payment {}

    @Subtype(1)
    record Card(int number) implements Payment {}

    @Subtype(2)
    record Transfer(int number) implements Payment {}

    @UnknownValue
    record Other() implements Payment {}
}
