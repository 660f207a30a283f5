package dev.tsubu.internal.lock;

import static java.util.stream.Collectors.joining;

import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.DescriptorPrinter;
import dev.tsubu.internal.schema.ModelDescriptor;
import java.util.List;

/**
 * The rules for changing a model's key; {@link ColumnChanges} and {@link IndexChanges} have the others.
 *
 * <p>During a deploy each release reads the other's rows. A change is refused if either would misread, or fail on,
 * what the other cannot help writing. One that only makes room for new values passes, since the application decides
 * when to write them.
 */
final class ModelChange {
    private final ModelDescriptor old;
    private final ModelDescriptor now;
    private final boolean rowsHoldKeys;
    private final List<String> problems;
    private final History history;
    private final ColumnChanges columns;

    private ModelChange(LockedModel locked, ModelDescriptor now, List<String> problems) {
        this.old = locked.model();
        this.now = now;
        this.rowsHoldKeys = !old.stripKeys()
                || locked.former().contains(new RetiredLayout(ModelDescriptor.ROW, RetiredLayout.Layout.KEYS_IN_VALUE));
        this.problems = problems;
        this.history = new History(now);
        this.columns = new ColumnChanges(locked, now, history, problems);
    }

    /** Adds to {@code problems} each way in which {@code now} breaks the lock, and returns what to lock if none. */
    static LockedModel check(LockedModel locked, ModelDescriptor now, List<String> problems) {
        ModelChange change = new ModelChange(locked, now, problems);
        // After a change of key, what else differs is mostly its echo.
        if (change.checkKey()) {
            change.columns.checkRow();
            now.indexes().forEach(new IndexChanges(locked.model(), now, problems)::check);
        }
        return change.history.toLock();
    }

    private boolean checkKey() {
        if (!sameKey()) {
            problems.add(now.name() + " changes its key from " + describeKey(old) + " to " + describeKey(now)
                    + ", so stored rows would not be found. Keep the key, or add a model with another name"
                    + " and copy the rows to it.");
            return false;
        }
        if (rowsHoldKeys) {
            if (now.stripKeys()) {
                history.formerly(ModelDescriptor.ROW, RetiredLayout.Layout.KEYS_IN_VALUE);
            }
            for (int i = 0; i < now.keyColumns().size(); i++) {
                ColumnDescriptor was = old.keyColumns().get(i);
                ColumnDescriptor is = now.keyColumns().get(i);
                if (!was.storedKey().equals(is.storedKey())) {
                    problems.add(MemberChanges.moved(now.name(), was, is) + ".");
                }
            }
        }
        return true;
    }

    private boolean sameKey() {
        List<ColumnDescriptor> oldKey = old.keyColumns();
        List<ColumnDescriptor> newKey = now.keyColumns();
        if (oldKey.size() != newKey.size()) {
            return false;
        }
        for (int i = 0; i < oldKey.size(); i++) {
            ColumnDescriptor was = oldKey.get(i);
            ColumnDescriptor is = newKey.get(i);
            if (isElsewhere(was, now, is)
                    || isElsewhere(is, old, was)
                    || !columns.checkType(now.name() + "." + is.name(), was.type(), is.type())) {
                return false;
            }
        }
        return true;
    }

    /** Tells a key column that was renamed from one that changed places with another column. */
    private static boolean isElsewhere(ColumnDescriptor column, ModelDescriptor other, ColumnDescriptor counterpart) {
        return other.row().columns().stream()
                .filter(candidate -> !candidate.equals(counterpart))
                .anyMatch(candidate -> candidate.name().equals(column.name())
                        || candidate.storedKey().equals(column.storedKey()));
    }

    private static String describeKey(ModelDescriptor model) {
        return model.keyColumns().stream()
                .map(column -> column.name() + " " + DescriptorPrinter.type(column.type()))
                .collect(joining(", ", "(", ")"));
    }
}
