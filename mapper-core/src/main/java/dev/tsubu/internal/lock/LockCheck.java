package dev.tsubu.internal.lock;

import dev.tsubu.SchemaMismatchException;
import dev.tsubu.internal.schema.LineTokens;
import dev.tsubu.internal.schema.ModelDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Holds a set of models against a lock file, and records their compatible changes in it. */
public final class LockCheck {
    private LockCheck() {}

    /** Does the work of {@link dev.tsubu.SchemaLock#verify}; a {@code frozen} file must be up to date. */
    public static void verify(Path file, List<ModelDescriptor> models, boolean frozen) {
        boolean missing = Files.notExists(file);
        LockFile locked = missing ? LockFile.EMPTY : LockFile.read(file);
        List<String> problems = new ArrayList<>();
        LockFile next = advance(locked, byName(models), problems);
        if (!problems.isEmpty()) {
            throw new SchemaMismatchException("The schemas break the lock " + file + ", which is unchanged:\n- "
                    + String.join("\n- ", problems)
                    + "\nWhere no stored row and no running release has the locked form, edit its lines in the lock.");
        }
        if (next.print().equals(locked.print())) {
            return;
        }
        if (frozen) {
            throw new SchemaMismatchException("The schema lock " + file
                    + (missing ? " does not exist" : " is out of date for " + changed(locked, next))
                    + ", and is not written under CI=true. Run this test without CI=true and commit the file.");
        }
        next.write(file);
    }

    private static Map<String, ModelDescriptor> byName(List<ModelDescriptor> models) {
        Map<String, ModelDescriptor> byName = new TreeMap<>();
        for (ModelDescriptor model : models) {
            ModelDescriptor other = byName.put(model.name(), model);
            if (other != null && !other.equals(model)) {
                throw new SchemaMismatchException("Two different schemas are named '" + model.name()
                        + "', so they share their rows. Give one another @Model(realName), or, if they are"
                        + " versions of one model, pass only the newest.");
            }
        }
        return byName;
    }

    private static LockFile advance(LockFile locked, Map<String, ModelDescriptor> models, List<String> problems) {
        SortedMap<String, LockedModel> next = new TreeMap<>(locked.lockedModels());
        next.forEach((name, old) -> {
            if (!old.gone() && !models.containsKey(name)) {
                problems.add(name + " is locked but is not among the schemas, so its rows would be orphaned."
                        + " If it was renamed, keep its stored name with @Model(realName = " + LineTokens.quoted(name)
                        + ")."
                        + " If it was left out, pass it too: one call covers the whole file."
                        + " If it is gone for good, change 'model " + name + "' in the lock to 'removed model " + name
                        + "'.");
            }
        });
        models.forEach((name, model) -> {
            LockedModel old = next.get(name);
            next.put(name, old == null ? new LockedModel(model) : ModelChange.check(old, model, problems));
        });
        return new LockFile(next);
    }

    private static String changed(LockFile locked, LockFile next) {
        List<String> names = new ArrayList<>();
        next.lockedModels().forEach((name, model) -> {
            LockedModel old = locked.lockedModels().get(name);
            if (old == null || !old.print().equals(model.print())) {
                names.add(name);
            }
        });
        return String.join(", ", names);
    }
}
