package dev.tsubu.processor.internal.check;

import dev.tsubu.internal.schema.StoredType.Scalar;
import dev.tsubu.processor.internal.model.IndexDef;
import dev.tsubu.processor.internal.model.ModelDef;
import dev.tsubu.processor.internal.model.PathDef;
import dev.tsubu.processor.internal.model.Scalars;
import dev.tsubu.processor.internal.model.ValueType;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks a model's indexes. */
final class IndexRules {
    private final ModelDef model;
    private final IndexDef index;
    private final Problems problems;

    private IndexRules(ModelDef model, IndexDef index, Problems problems) {
        this.model = model;
        this.index = index;
        this.problems = problems;
    }

    static void check(ModelDef model, Problems problems) {
        for (int i = 0; i < model.indexes().size(); i++) {
            IndexRules rules = new IndexRules(model, model.indexes().get(i), problems);
            if (rules.index.paths().stream().allMatch(path -> path.slot().type().isValid())) {
                rules.columns();
                rules.order();
                rules.names();
                rules.differsFrom(model.indexes().subList(0, i));
            }
        }
    }

    private void columns() {
        List<PathDef> columns = index.columns();
        if (index.unique() && columns.isEmpty()) {
            add(Tag.BAD_INDEX, "%s has a @Unique with no columns. List them, as in @Unique(columns = {\"a\", \"b\"}).");
            return;
        }
        columns.stream().filter(path -> !path.slot().type().isAtom()).forEach(this::notOneValue);
        columns.stream()
                .filter(path -> Collections.frequency(columns, path) > 1)
                .forEach(path ->
                        add(Tag.BAD_INDEX, "%s has an index that lists '%s' twice. List it once.", path.fieldNames()));
        if (columns.stream().distinct().mapToLong(PathDef::collections).sum() > 1) {
            add(
                    Tag.BAD_INDEX,
                    "%s has an index on %s, which spans several collections. An index takes one: give each its own.",
                    quoted(columns));
        }
        if (index.ignoreCase()
                && columns.stream().noneMatch(path -> path.slot().type().isStoredAs(Scalar.STRING))) {
            add(
                    Tag.BAD_INDEX,
                    "%s ignores the case of %s, but only a String has one. Remove ignoreCase.",
                    quoted(columns));
        }
    }

    private void notOneValue(PathDef path) {
        if (path.slot().type().stored() instanceof ValueType.Embedded) {
            add(
                    Tag.BAD_INDEX,
                    "%1$s has an index on '%2$s', which is of an embedded type. Name a field of it on the model, as in"
                            + " columns = \"%2$s.field\".",
                    path.fieldNames());
        } else {
            add(
                    Tag.BAD_INDEX,
                    "%s has an index on '%s', which is or holds a map, a sealed type or a nested collection. Index a column"
                            + " with one value, or a list or a set of such values.",
                    path.fieldNames());
        }
    }

    private void order() {
        PathDef order = index.orderBy();
        if (order == null) {
            return;
        }
        if (order.collections() > 0) {
            add(
                    Tag.BAD_ORDER_BY,
                    "%s is ordered by '%s', which has a value for each element. Use a column with one value.",
                    order.fieldNames());
        } else if (!(order.slot().type().stored() instanceof ValueType.Simple simple
                && Scalars.isSortable(simple.scalar()))) {
            add(
                    Tag.BAD_ORDER_BY,
                    "%s is ordered by %s, which has no order. Use a number, text, a time or a date.",
                    order.leaf().field());
        }
    }

    /** A codec tells indexed columns apart by name. */
    private void names() {
        Stream<PathDef> others = Stream.concat(
                model.keys().stream().map(key -> new PathDef(List.of(key))),
                model.indexes().stream().flatMap(other -> other.paths().stream()));
        others.filter(other -> index.paths().stream()
                        .anyMatch(path -> path.steps().size() > 1
                                && !path.equals(other)
                                && path.name().equals(other.name())))
                .forEach(other -> add(
                        Tag.DUPLICATE_NAME,
                        "%s has an index on an embedded field whose column is '%s', as that of %s is. Give one another with"
                                + " @Column(name).",
                        other.name(),
                        other.leaf().field()));
    }

    private void differsFrom(List<IndexDef> earlier) {
        if (earlier.stream().anyMatch(this::isTheSame)) {
            add(Tag.BAD_INDEX, "%s declares the index of %s a second time. Keep one.", index.finder());
        } else if (earlier.stream().anyMatch(other -> other.finder().equals(index.finder()))) {
            add(
                    Tag.BAD_FINDER,
                    "%s has a second index whose finder is %s. Give one another name with finder = \"...\".",
                    index.finder());
        }
    }

    private boolean isTheSame(IndexDef other) {
        return other.unique() == index.unique()
                && other.ignoreCase() == index.ignoreCase()
                && other.columns().equals(index.columns())
                && Objects.equals(other.orderBy(), index.orderBy());
    }

    private void add(Tag tag, String message, Object... details) {
        problems.add(index.site(), tag, message, details);
    }

    private static String quoted(List<PathDef> paths) {
        return paths.stream().map(PathDef::fieldNames).collect(Collectors.joining("' and '", "'", "'"));
    }
}
