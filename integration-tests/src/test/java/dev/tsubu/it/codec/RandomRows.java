package dev.tsubu.it.codec;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;

/** Makes a value of any column type from a seed, often at the edge between two encodings. */
final class RandomRows {
    private static final int[] LENGTHS = {0, 1, 2, 3, 7, 8, 9, 10, 11, 15, 16, 17, 31, 32, 33, 85, 86, 255, 256, 257};
    private static final int[] CODE_POINT_BOUNDS = {0x80, 0x80, 0x100, 0x800, 0x10000, 0x110000};
    private static final int[] CODE_POINT_EDGES = {
        0, '?', 0x7f, 0x80, 0xff, 0x100, 0x141, 0x7ff, 0x800, 0xfffd, 0xffff, 0x10000
    };

    private final Random random;
    private int depth;

    RandomRows(long seed) {
        random = new Random(seed);
    }

    <R> R record(Class<R> type) {
        Object[] columns = Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getGenericType)
                .map(this::slot)
                .toArray();
        try {
            Constructor<?> constructor = type.getDeclaredConstructors()[0];
            return type.cast(constructor.newInstance(columns));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(type.getName(), e);
        }
    }

    private Object slot(Type type) {
        if (erased(type) == Optional.class) {
            return Optional.ofNullable(slot(argument(type, 0)));
        }
        return !erased(type).isPrimitive() && random.nextInt(4) == 0 ? null : value(type);
    }

    @SuppressWarnings("JdkObsolete") // A list without random access is written by other code.
    private Object value(Type type) {
        Class<?> raw = erased(type);
        if (raw.isEnum()) {
            return raw.getEnumConstants()[random.nextInt(raw.getEnumConstants().length)];
        } else if (raw.isRecord()) {
            return record(raw);
        } else if (raw == List.class) {
            List<Object> list = elements(argument(type, 0));
            return random.nextBoolean() ? list : new LinkedList<>(list);
        } else if (raw == Set.class) {
            return new LinkedHashSet<>(elements(argument(type, 0)));
        } else if (raw == Map.class) {
            Map<Object, Object> map = new LinkedHashMap<>();
            elements(argument(type, 1)).forEach(value -> map.put(value(argument(type, 0)), value));
            return map;
        } else if (raw.isArray() && raw != byte[].class) {
            List<Object> elements = elements(
                    type instanceof GenericArrayType array ? array.getGenericComponentType() : raw.getComponentType());
            Object array = Array.newInstance(raw.getComponentType(), elements.size());
            for (int i = 0; i < elements.size(); i++) {
                Array.set(array, i, elements.get(i));
            }
            return array;
        }
        return scalar(raw.getSimpleName());
    }

    private List<Object> elements(Type type) {
        List<Object> elements = new ArrayList<>();
        depth++;
        int size =
                depth == 1 && random.nextInt(8) == 0 ? 15 + random.nextInt(3) : random.nextInt(Math.max(1, 5 - depth));
        while (elements.size() < size) {
            elements.add(slot(type));
        }
        depth--;
        return elements;
    }

    private Object scalar(String type) {
        return switch (type) {
            case "boolean", "Boolean" -> random.nextBoolean();
            case "byte", "Byte" -> (byte) integer();
            case "short", "Short" -> (short) integer();
            case "int", "Integer" -> (int) integer();
            case "long", "Long" -> integer();
            case "float", "Float" -> (float) random.nextGaussian() * integer();
            case "double", "Double" -> random.nextGaussian() * (double) integer();
            case "char", "Character" -> (char) random.nextInt(Character.MIN_SURROGATE);
            case "String" -> text();
            case "byte[]" -> bytes(length());
            case "UUID" -> new UUID(random.nextLong(), random.nextLong());
            case "Instant" -> instant();
            case "BigDecimal" -> BigDecimal.valueOf(integer(), random.nextInt(60) - 30);
            case "BigInteger" -> new BigInteger(bytes(1 + length()));
            case "Duration" -> Duration.ofSeconds(integer() / 2, random.nextInt(1_000_000_000));
            case "LocalDate" -> dateTime().toLocalDate();
            case "LocalTime" -> dateTime().toLocalTime();
            case "LocalDateTime" -> dateTime();
            case "OffsetDateTime" -> dateTime().atOffset(ZoneOffset.ofTotalSeconds(random.nextInt(-64_800, 64_800)));
            case "ZonedDateTime" -> dateTime().atZone(ZoneId.of("Europe/Paris"));
            case "URI" -> URI.create("urn:é:" + integer());
            default -> throw new IllegalArgumentException(type);
        };
    }

    private long integer() {
        long nearPowerOfTwo = (1L << random.nextInt(64)) + random.nextInt(3) - 1;
        return switch (random.nextInt(3)) {
            case 0 -> nearPowerOfTwo;
            case 1 -> -nearPowerOfTwo;
            default -> random.nextLong() >> random.nextInt(64);
        };
    }

    private int length() {
        return LENGTHS[random.nextInt(1 + random.nextInt(LENGTHS.length))];
    }

    private byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    String text() {
        StringBuilder text = new StringBuilder();
        int bound = CODE_POINT_BOUNDS[random.nextInt(CODE_POINT_BOUNDS.length)];
        for (int left = length(); left > 0; left--) {
            int c = random.nextInt(20) == 0
                    ? CODE_POINT_EDGES[random.nextInt(CODE_POINT_EDGES.length)]
                    : random.nextInt(bound);
            text.appendCodePoint(Character.getType(c) == Character.SURROGATE ? 'x' : c);
        }
        return text.toString();
    }

    private Instant instant() {
        return Instant.ofEpochSecond(integer() % (1L << 54), random.nextBoolean() ? 0 : random.nextInt(1_000_000_000));
    }

    private LocalDateTime dateTime() {
        return LocalDateTime.ofInstant(instant(), ZoneOffset.UTC);
    }

    private static Type argument(Type type, int index) {
        return ((ParameterizedType) type).getActualTypeArguments()[index];
    }

    private static Class<?> erased(Type type) {
        if (type instanceof GenericArrayType array) {
            return erased(array.getGenericComponentType()).arrayType();
        }
        return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
    }
}
