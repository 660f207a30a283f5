package dev.tsubu.tuplespace;

import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A pattern that matches tuples of its own size, field by field. Immutable.
 *
 * <p>A space finds tuples by their size and first field, and tries the other fields one tuple at a time. So start a
 * template with the value that narrows the search most.
 */
public final class Template {
    /** Matches every field, null included. */
    public static final Object ANY = Wildcard.ANY;

    private enum Wildcard {
        ANY
    }

    private final List<@Nullable Object> patterns;

    private Template(List<@Nullable Object> patterns) {
        this.patterns = patterns;
    }

    /**
     * Creates a template.
     *
     * <p>A value matches an equal field: null only null, integers whatever their width, arrays by content, and doubles
     * as {@link Double#equals} has it. An integer never equals a double. A {@link Class} matches the fields that are
     * its instances, and each integer class matches every integer. {@link #ANY} matches all.
     *
     * @throws IllegalArgumentException if no field could ever match one of the patterns
     */
    public static Template of(@Nullable Object... patterns) {
        Fields.requireArray(patterns);
        List<@Nullable Object> canonical = new ArrayList<>(patterns.length);
        for (Object pattern : patterns) {
            int index = canonical.size();
            if (pattern instanceof Class<?> type) {
                canonical.add(fieldType(type, index));
            } else {
                canonical.add(pattern instanceof Wildcard ? pattern : Fields.canonical(pattern, index));
            }
        }
        return new Template(canonical);
    }

    /** Returns the patterns, which are the fields of every match where they are values. */
    List<@Nullable Object> patterns() {
        return patterns;
    }

    boolean startsWithValue() {
        return !patterns.isEmpty() && !(patterns.get(0) instanceof Wildcard || patterns.get(0) instanceof Class);
    }

    boolean matches(List<@Nullable Object> tuple) {
        if (tuple.size() != patterns.size()) {
            return false;
        }
        for (int i = 0; i < tuple.size(); i++) {
            if (!matches(patterns.get(i), tuple.get(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean matches(@Nullable Object pattern, @Nullable Object field) {
        if (pattern instanceof Class<?> type) {
            return type.isInstance(field);
        }
        return pattern instanceof Wildcard || Objects.deepEquals(pattern, field);
    }

    private static Class<?> fieldType(Class<?> type, int index) {
        Class<?> boxed = MethodType.methodType(type).wrap().returnType();
        if (Fields.NARROW_INTEGERS.contains(boxed)) {
            return Long.class;
        }
        if (Fields.TYPES.stream().noneMatch(boxed::isAssignableFrom)) {
            throw new IllegalArgumentException(
                    "Field " + index + " can never be a " + type.getTypeName() + ": " + Fields.ALLOWED);
        }
        return boxed;
    }
}
