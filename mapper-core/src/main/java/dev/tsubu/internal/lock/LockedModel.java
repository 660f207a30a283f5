package dev.tsubu.internal.lock;

import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.DescriptorPrinter;
import dev.tsubu.internal.schema.EnumDescriptor;
import dev.tsubu.internal.schema.IndexDescriptor;
import dev.tsubu.internal.schema.Member;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.SealedDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.internal.schema.StructDescriptor;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a lock file knows of one model: its latest form, and what it has lost on the way.
 *
 * @param gone whether the user has marked the whole model as removed
 */
record LockedModel(ModelDescriptor model, List<Removed> removed, Set<RetiredLayout> former, boolean gone) {
    private static final Comparator<StoredKey> KEY_ORDER = Comparator.<StoredKey>comparingLong(
                    key -> key instanceof StoredKey.Id id ? id.id() : Long.MAX_VALUE)
            .thenComparing(key -> key instanceof StoredKey.Name name ? name.name() : "");

    /** A model that is new to the lock. */
    LockedModel(ModelDescriptor model) {
        this(model, List.of(), Set.of(), false);
    }

    List<Removed> removedFrom(StoredType owner) {
        return removed.stream().filter(member -> member.owner().equals(owner)).toList();
    }

    /** Returns the model's lines, in an order that does not depend on the order of declaration. */
    String print() {
        Map<String, StructDescriptor> structs = new HashMap<>();
        model.structs().forEach((name, struct) -> structs.put(name, sorted(struct)));
        Map<String, EnumDescriptor> enums = new HashMap<>();
        model.enums().forEach((name, type) -> enums.put(name, sorted(type)));
        Map<String, SealedDescriptor> sealedTypes = new HashMap<>();
        model.sealedTypes().forEach((name, type) -> sealedTypes.put(name, sorted(type)));
        ModelDescriptor sorted = new ModelDescriptor(
                model.name(),
                model.stripKeys(),
                model.versioned(),
                model.ttl(),
                model.expiresAt(),
                sorted(model.row()),
                sortedIndexes(),
                structs,
                enums,
                sealedTypes);
        return (gone ? "removed " : "") + DescriptorPrinter.print(sorted, this::pastOf);
    }

    private List<IndexDescriptor> sortedIndexes() {
        List<IndexDescriptor> byText = model.indexes().stream()
                .map(index -> goesByItsColumn(index) ? index.withoutFinder() : index)
                .sorted(Comparator.comparing(DescriptorPrinter::index))
                .toList();
        return sorted(
                byText,
                index -> index.columns().isEmpty()
                        ? new StoredKey.Id(0)
                        : index.columns().get(0).keys().get(0));
    }

    /** Returns whether its column's name is enough to tell a user which index to drop. */
    private boolean goesByItsColumn(IndexDescriptor index) {
        return index.isSimple(model)
                && model.indexes().stream()
                                .filter(other -> other.columns().equals(index.columns()))
                                .count()
                        == 1;
    }

    /** Returns the lines that only a lock has. */
    private String pastOf(StoredType owner) {
        StringBuilder lines = new StringBuilder();
        for (RetiredLayout.Layout layout : RetiredLayout.Layout.values()) {
            if (former.contains(new RetiredLayout(owner, layout))) {
                lines.append("  formerly ")
                        .append(DescriptorPrinter.keyword(layout))
                        .append('\n');
            }
        }
        for (Removed member : sorted(removedFrom(owner), Removed::storedKey)) {
            lines.append("  removed ")
                    .append(DescriptorPrinter.member(owner, member))
                    .append('\n');
        }
        return lines.toString();
    }

    private static StructDescriptor sorted(StructDescriptor struct) {
        // Key columns stay in key order, which is a part of what is stored.
        List<ColumnDescriptor> columns = Stream.concat(
                        struct.keyColumns().stream(),
                        sorted(struct.valueColumns(), ColumnDescriptor::storedKey).stream())
                .toList();
        // A class and a record store the same bytes, so the lock does not tell them apart.
        return new StructDescriptor(struct.ignoreNull(), false, columns, sorted(struct.retired(), key -> key));
    }

    private static EnumDescriptor sorted(EnumDescriptor type) {
        return new EnumDescriptor(sorted(type.constants(), Member::storedKey), sorted(type.retired(), key -> key));
    }

    private static SealedDescriptor sorted(SealedDescriptor type) {
        return new SealedDescriptor(sorted(type.subtypes(), Member::storedKey), sorted(type.retired(), key -> key));
    }

    private static <T> List<T> sorted(List<T> items, Function<T, StoredKey> key) {
        return items.stream().sorted(Comparator.comparing(key, KEY_ORDER)).toList();
    }
}
