package dev.tsubu.tuplespace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values that a tuple may hold, in their one canonical type each, so that equal values are equal objects. */
final class Fields {
    static final List<Class<?>> TYPES = List.of(Boolean.class, Long.class, Double.class, String.class, byte[].class);
    static final List<Class<?>> NARROW_INTEGERS = List.of(Byte.class, Short.class, Integer.class);
    static final String ALLOWED =
            "a field is null, a Boolean, an integer of up to 64 bits, a Double, a String or a byte[]";

    private Fields() {}

    /** Returns a canonical copy of a caller's tuple. */
    static List<@Nullable Object> tuple(@Nullable Object[] fields) {
        requireArray(fields);
        List<@Nullable Object> tuple = new ArrayList<>(fields.length);
        for (Object field : fields) {
            tuple.add(canonical(field, tuple.size()));
        }
        return tuple;
    }

    static void requireArray(@Nullable Object[] fields) {
        requireNonNull(fields, "The array of fields is null; for one null field, pass (Object) null");
    }

    static @Nullable Object canonical(@Nullable Object field, int index) {
        if (field == null) {
            return null;
        }
        if (NARROW_INTEGERS.contains(field.getClass())) {
            return ((Number) field).longValue();
        }
        if (!TYPES.contains(field.getClass())) {
            throw new IllegalArgumentException(
                    "Field " + index + " is a " + field.getClass().getTypeName() + ", but " + ALLOWED);
        }
        if (field instanceof String text && !UTF_8.newEncoder().canEncode(text)) {
            throw new IllegalArgumentException("Field " + index + " has an unpaired surrogate, which is not text");
        }
        return field instanceof byte[] bytes ? bytes.clone() : field;
    }

    /** Returns a tuple for a caller, who must not be able to change what the space matches against. */
    static List<@Nullable Object> copy(List<@Nullable Object> tuple) {
        List<@Nullable Object> copy = new ArrayList<>(tuple.size());
        for (Object field : tuple) {
            copy.add(field instanceof byte[] bytes ? bytes.clone() : field);
        }
        return Collections.unmodifiableList(copy);
    }
}
