package dev.tsubu.it.lock;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a row of any model, and compares rows of two releases. */
final class Samples {
    private static final int FULL_DEPTH = 3;
    private static final Map<Class<?>, Object> SCALARS = Map.ofEntries(
            Map.entry(byte.class, (byte) 7),
            Map.entry(int.class, 7),
            Map.entry(Integer.class, 7),
            Map.entry(long.class, 7L),
            Map.entry(Long.class, 7L),
            Map.entry(float.class, 1.5f),
            Map.entry(double.class, 1.5),
            Map.entry(char.class, 'a'),
            Map.entry(String.class, "a"),
            Map.entry(int[].class, new int[] {7}),
            Map.entry(ZoneOffset.class, ZoneOffset.UTC),
            Map.entry(ZoneId.class, ZoneOffset.UTC),
            Map.entry(Date.class, Date.from(Instant.parse("2200-01-01T00:00:00.001Z"))),
            Map.entry(Instant.class, Instant.parse("2200-01-01T00:00:00Z")));

    private Samples() {}

    static Object full(Class<?> model) throws ReflectiveOperationException {
        return of(model, FULL_DEPTH);
    }

    static Object withNulls(Class<?> model) throws ReflectiveOperationException {
        return of(model, 0);
    }

    /** Asserts that each field that both values have by name holds the same. Enum constants may have been renamed. */
    static void assertAlike(Object written, Object read) throws ReflectiveOperationException {
        if (written instanceof Record && read instanceof Record) {
            for (RecordComponent was : written.getClass().getRecordComponents()) {
                for (RecordComponent is : read.getClass().getRecordComponents()) {
                    if (was.getName().equals(is.getName())) {
                        assertAlike(
                                content(was.getAccessor().invoke(written)),
                                content(is.getAccessor().invoke(read)));
                    }
                }
            }
        } else if (written instanceof Enum) {
            assertThat(read).isInstanceOf(Enum.class);
        } else {
            assertThat(String.valueOf(read)).isEqualTo(String.valueOf(written));
        }
    }

    /** Looks inside a container, or an inline record, whose name here ends in "Id". */
    private static Object content(Object value) throws ReflectiveOperationException {
        if (value instanceof Collection<?> collection) {
            return collection.iterator().next();
        } else if (value instanceof Record record
                && record.getClass().getSimpleName().endsWith("Id")) {
            return record.getClass().getRecordComponents()[0].getAccessor().invoke(record);
        } else if (value instanceof Date date) {
            return date.toInstant();
        } else if (value instanceof int[] array) {
            return array[0];
        }
        return value instanceof Optional<?> optional ? optional.orElse(null) : value;
    }

    private static Object of(Type type, int nullableDepth) throws ReflectiveOperationException {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            Object first = of(arguments[0], nullableDepth);
            return switch (((Class<?>) generic.getRawType()).getSimpleName()) {
                case "List" -> List.of(first);
                case "Set" -> Set.of(first);
                case "Map" -> Map.of(first, of(arguments[1], nullableDepth));
                default -> Optional.of(first);
            };
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isInterface()) {
            return of(plain.getPermittedSubclasses()[0], nullableDepth);
        }
        if (!plain.isRecord()) {
            return plain.isEnum() ? plain.getEnumConstants()[0] : SCALARS.get(plain);
        }
        List<Object> fields = new ArrayList<>();
        for (RecordComponent field : plain.getRecordComponents()) {
            if (field.getName().equals("version")) {
                fields.add(0L);
            } else if (nullableDepth <= 0 && field.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                fields.add(null);
            } else {
                fields.add(of(field.getGenericType(), nullableDepth - 1));
            }
        }
        return plain.getConstructors()[0].newInstance(fields.toArray());
    }
}
