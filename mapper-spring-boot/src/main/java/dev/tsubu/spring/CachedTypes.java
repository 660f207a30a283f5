package dev.tsubu.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.Schema;
import dev.tsubu.spi.Codec;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.RowWriter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The models and enums that this process can read from a cache: the application's models, and any that it has written.
 *
 * <p>A cached value names its type by a fingerprint of the class's name and of all its columns. So stored bytes cannot
 * have a class loaded, and a value from a release in which the class was different has a fingerprint that is unknown here.
 */
final class CachedTypes {
    /** How the values of one class are written and read. */
    record Type(long fingerprint, BiConsumer<Object, RowWriter> writer, Function<RowReader, Object> reader) {}

    private final Map<Class<?>, Optional<Type>> byClass = new ConcurrentHashMap<>();
    private final Map<Long, Type> byFingerprint = new ConcurrentHashMap<>();

    CachedTypes(List<Class<?>> tables) {
        tables.forEach(table -> ofClass(GeneratedTables.modelOf(table)));
    }

    /** Returns the value's type, or null if it is neither a model nor an enum. */
    @Nullable
    Type of(Object value) {
        return ofClass(value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass());
    }

    @Nullable
    Type withFingerprint(long fingerprint) {
        return byFingerprint.get(fingerprint);
    }

    private @Nullable Type ofClass(Class<?> type) {
        return byClass.computeIfAbsent(type, this::learn).orElse(null);
    }

    private Optional<Type> learn(Class<?> type) {
        Optional<Type> learnt = type.isEnum()
                ? Optional.of(ofEnum(type))
                : GeneratedTables.schemaOf(type).map(schema -> ofModel(type, schema));
        learnt.ifPresent(found -> byFingerprint.put(found.fingerprint(), found));
        return learnt;
    }

    private static Type ofEnum(Class<?> type) {
        List<?> constants = Arrays.asList(type.getEnumConstants());
        List<String> names =
                constants.stream().map(each -> ((Enum<?>) each).name()).toList();
        return new Type(
                fingerprint(type, names.toString()),
                (value, out) -> out.writeLong(constants.indexOf(value)),
                in -> constants.get(in.readInt()));
    }

    /** The key goes before the row, which lacks it if the model has {@code @StripKeys}. */
    @SuppressWarnings("unchecked") // The writer is chosen by the value's class.
    private static <K, R> Type ofModel(Class<?> type, Schema<K, R> schema) {
        return new Type(
                fingerprint(type, schema.description()),
                (value, out) -> {
                    Codec<K, R> codec = schema.codec();
                    List<String> key = codec.keyParts(codec.keyOf((R) value));
                    out.writeArrayHeader(key.size());
                    key.forEach(out::writeString);
                    out.writeBytes(schema.encode((R) value));
                },
                in -> {
                    List<String> key = new ArrayList<>();
                    for (int left = in.readArrayHeader(); left > 0; left--) {
                        key.add(in.readString());
                    }
                    return schema.decode(schema.codec().parseKey(key), in.readBytes());
                });
    }

    private static long fingerprint(Class<?> type, String shape) {
        return ByteBuffer.wrap(Digest.sha256((type.getName() + "\n" + shape).getBytes(UTF_8)))
                .getLong();
    }
}
