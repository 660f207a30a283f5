package dev.tsubu.internal.schema;

import dev.tsubu.internal.msgpack.RawMap;
import dev.tsubu.internal.msgpack.RawValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A column that an index matches or is sorted by. It may lie in an embedded type. Where a list or a set is on the way
 * to it, it stands for each element.
 */
public final class IndexedColumn {
    private final ModelDescriptor model;
    private final ColumnPath path;
    private final List<ColumnDescriptor> steps;
    private final String name;

    private IndexedColumn(ModelDescriptor model, ColumnPath path, List<ColumnDescriptor> steps) {
        this.model = model;
        this.path = path;
        this.steps = steps;
        this.name = steps.stream().map(ColumnDescriptor::name).collect(Collectors.joining("."));
    }

    /** Follows a path, or returns empty if the model has no such column. */
    static Optional<IndexedColumn> at(ModelDescriptor model, ColumnPath path) {
        List<ColumnDescriptor> steps = new ArrayList<>();
        StructDescriptor struct = model.row();
        for (StoredKey key : path.keys()) {
            ColumnDescriptor step = struct == null ? null : struct.column(key).orElse(null);
            if (step == null) {
                return Optional.empty();
            }
            steps.add(step);
            struct = elementOf(step.type()) instanceof StoredType.StructRef ref ? model.struct(ref) : null;
        }
        return Optional.of(new IndexedColumn(model, path, List.copyOf(steps)));
    }

    public ColumnPath path() {
        return path;
    }

    /** Returns the names of the columns on the way, joined by dots. */
    public String name() {
        return name;
    }

    /** Returns the column of the row that holds it. */
    public ColumnDescriptor root() {
        return steps.get(0);
    }

    /** Returns the column at the end of the way. */
    public ColumnDescriptor leaf() {
        return steps.get(steps.size() - 1);
    }

    /** Returns the type of each of its values. */
    public StoredType type() {
        return elementOf(leaf().type());
    }

    /** Returns whether a row can have several values of it. */
    public boolean isCollection() {
        return steps.stream().anyMatch(step -> isSequence(step.type()));
    }

    /** Returns its values that are not null, repeated ones too, given what the row stores for its {@link #root}. */
    public List<RawValue> valuesIn(@Nullable RawValue root) {
        List<RawValue> values = new ArrayList<>(1);
        collect(root, 0, values);
        return values;
    }

    private void collect(@Nullable RawValue stored, int depth, List<RawValue> values) {
        if (stored == null || stored.isNil()) {
            return;
        }
        for (RawValue one : isSequence(steps.get(depth).type()) ? elementsOf(stored) : List.of(stored)) {
            if (one.isNil()) {
                continue;
            }
            if (depth == steps.size() - 1) {
                values.add(one);
            } else {
                collect(field(one, steps.get(depth + 1)), depth + 1, values);
            }
        }
    }

    // Not RawValue.parts(), which would take a damaged row's map for its elements.
    private static List<RawValue> elementsOf(RawValue array) {
        array.reader().readArrayHeader();
        return array.parts();
    }

    private @Nullable RawValue field(RawValue struct, ColumnDescriptor column) {
        RawValue value = RawMap.parse(struct.bytes()).get(column.storedKey());
        return column.isMissing(value)
                ? column.fallback().flatMap(text -> parse(column.type(), text)).orElse(null)
                : value;
    }

    private Optional<RawValue> parse(StoredType type, String text) {
        if (type instanceof StoredType.EnumRef ref) {
            return model.enumeration(ref).constants().stream()
                    .filter(constant -> constant.name().equals(text))
                    .findFirst()
                    .map(constant -> RawValue.of(constant.storedKey()));
        }
        return type instanceof StoredType.Scalar scalar ? ScalarText.parse(scalar, text) : Optional.empty();
    }

    private static boolean isSequence(StoredType type) {
        return type instanceof StoredType.ListOf || type instanceof StoredType.SetOf;
    }

    private static StoredType elementOf(StoredType type) {
        if (type instanceof StoredType.ListOf list) {
            return list.element();
        }
        return type instanceof StoredType.SetOf set ? set.element() : type;
    }
}
