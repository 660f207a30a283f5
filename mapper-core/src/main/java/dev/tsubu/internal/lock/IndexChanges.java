package dev.tsubu.internal.lock;

import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ColumnDescriptor.Nullness;
import dev.tsubu.internal.schema.IndexDescriptor;
import dev.tsubu.internal.schema.IndexedColumn;
import dev.tsubu.internal.schema.LineTokens;
import dev.tsubu.internal.schema.ModelDescriptor;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** The rules for changing a model's indexes. One may be added or removed, and its finder renamed. */
record IndexChanges(ModelDescriptor old, ModelDescriptor now, List<String> problems) {
    /** Checks one of the new model's indexes. */
    void check(IndexDescriptor index) {
        Optional<IndexDescriptor> same = find(old, index);
        if (same.isPresent()) {
            checkDefaults(same.get());
            return;
        }
        old.indexes().stream()
                .filter(locked -> find(now, locked).isEmpty())
                .filter(locked -> locked.columns().equals(index.columns())
                        || (locked.finder() != null && locked.finder().equals(index.finder())))
                .findFirst()
                .ifPresent(locked -> problems.add(now.name() + (isOnAField(index) ? "." + names(now, index) : "")
                        + " changes its index from " + annotation(old, locked) + " to " + annotation(now, index)
                        + ", and a release that omits a ready index may not write." + remedy(locked)));
    }

    private void checkDefaults(IndexDescriptor locked) {
        locked.paths().stream()
                .distinct()
                .filter(path -> changesDefault(old.indexed(path), now.indexed(path)))
                .forEach(path ->
                        problems.add(now.name() + "." + now.indexed(path).name()
                                + " changes what a row that lacks it reads as, but such rows stand in the index "
                                + (locked.finder() == null ? "on " : "of ") + nameToDrop(locked)
                                + " under the old value and would not be found. Keep the default, or rebuild the index."
                                + remedy(locked)));
    }

    private String remedy(IndexDescriptor locked) {
        return " Call dropIndex(" + LineTokens.quoted(nameToDrop(locked))
                + ") from the running release and deploy without"
                + " the index; then declare it again, deploy everywhere and call rebuildIndexes().";
    }

    private String nameToDrop(IndexDescriptor locked) {
        return Objects.requireNonNullElse(locked.finder(), names(old, locked));
    }

    private static Optional<IndexDescriptor> find(ModelDescriptor model, IndexDescriptor index) {
        return model.indexes().stream()
                .filter(candidate -> candidate.withoutFinder().equals(index.withoutFinder()))
                .findFirst();
    }

    private static boolean changesDefault(IndexedColumn before, IndexedColumn after) {
        ColumnDescriptor was = before.leaf();
        ColumnDescriptor is = after.leaf();
        // A collection's only default is to be empty, which has no entries, as null has none.
        if (was.key() || was.mustBeStored() || !was.type().equals(before.type())) {
            return false;
        }
        return !Objects.equals(was.defaultValue(), is.defaultValue())
                || (is.defaultValue() == null
                        && (was.nullness() == Nullness.PRIMITIVE) != (is.nullness() == Nullness.PRIMITIVE));
    }

    private static boolean isOnAField(IndexDescriptor index) {
        return index.columns().size() == 1 && index.columns().get(0).keys().size() == 1;
    }

    private static String names(ModelDescriptor model, IndexDescriptor index) {
        return index.columns().stream().map(path -> model.indexed(path).name()).collect(Collectors.joining(", "));
    }

    private static String annotation(ModelDescriptor model, IndexDescriptor index) {
        StringJoiner members = new StringJoiner(", ", "(", ")").setEmptyValue("");
        if (!index.columns().isEmpty() && !isOnAField(index)) {
            members.add(index.columns().stream()
                    .map(path -> LineTokens.quoted(model.indexed(path).name()))
                    .collect(Collectors.joining(", ", "columns = {", "}")));
        }
        if (index.ignoreCase()) {
            members.add("ignoreCase = true");
        }
        if (index.orderBy() != null) {
            members.add("orderBy = "
                    + LineTokens.quoted(model.indexed(index.orderBy()).name()));
        }
        return (index.unique() ? "@Unique" : "@Index") + members;
    }
}
