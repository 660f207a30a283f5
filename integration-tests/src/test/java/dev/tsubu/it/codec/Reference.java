package dev.tsubu.it.codec;

import dev.tsubu.it.codec.Models.Address;
import dev.tsubu.it.codec.Models.Color;
import dev.tsubu.it.codec.Models.Every;
import dev.tsubu.it.codec.Models.Fixed;
import dev.tsubu.it.codec.Models.Node;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePacker;

/** The stored format as its documentation gives it, written with msgpack-core and none of Tsubu's code. */
final class Reference {
    private static final List<Object> COLORS = List.of(1, 300, "BLUE", "other");
    private static final Map<Class<?>, List<?>> KEYS = Map.of(
            Fixed.class, List.of("id", 1, 2, 3, 200, 70_000, "precise", "uuid", "time", "color", "boxed"),
            Every.class,
                    IntStream.range(0, Every.class.getRecordComponents().length)
                            .boxed()
                            .toList(),
            Address.class, List.of(1, "zip_code"),
            Node.class, List.of(1));

    private Reference() {}

    static byte[] pack(Object value) {
        // By default it guesses a string's header from its number of chars, which is not always the shortest.
        try (MessageBufferPacker out = new MessagePack.PackerConfig()
                .withSmallStringOptimizationThreshold(Integer.MAX_VALUE)
                .newBufferPacker()) {
            pack(out, value);
            return out.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @SuppressWarnings("EnumOrdinal")
    private static void pack(MessagePacker out, Object value) throws IOException {
        if (value == null) {
            out.packNil();
        } else if (value instanceof Optional<?> optional) {
            pack(out, optional.orElse(null));
        } else if (value instanceof Boolean flag) {
            out.packBoolean(flag);
        } else if (value instanceof Byte
                || value instanceof Short
                || value instanceof Integer
                || value instanceof Long) {
            out.packLong(((Number) value).longValue());
        } else if (value instanceof Float single) {
            out.packFloat(single);
        } else if (value instanceof Double precise) {
            out.packDouble(precise);
        } else if (value instanceof byte[] bytes) {
            out.packBinaryHeader(bytes.length).writePayload(bytes);
        } else if (value instanceof UUID uuid) {
            pack(
                    out,
                    ByteBuffer.allocate(16)
                            .putLong(uuid.getMostSignificantBits())
                            .putLong(uuid.getLeastSignificantBits())
                            .array());
        } else if (value instanceof Instant time) {
            out.packTimestamp(time);
        } else if (value instanceof Color color) {
            pack(out, COLORS.get(color.ordinal()));
        } else if (value instanceof Collection<?> elements) {
            pack(out, elements.toArray());
        } else if (value.getClass().isArray()) {
            out.packArrayHeader(Array.getLength(value));
            for (int i = 0; i < Array.getLength(value); i++) {
                pack(out, Array.get(value, i));
            }
        } else if (value instanceof Map<?, ?> map) {
            out.packMapHeader(map.size());
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                pack(out, entry.getKey());
                pack(out, entry.getValue());
            }
        } else if (value instanceof Record row) {
            pack(out, entries(row));
        } else {
            out.packString(value.toString());
        }
    }

    private static Map<Object, Object> entries(Record row) {
        Map<Object, Object> entries = new LinkedHashMap<>();
        RecordComponent[] columns = row.getClass().getRecordComponents();
        for (int i = 0; i < columns.length; i++) {
            try {
                entries.put(
                        KEYS.get(row.getClass()).get(i),
                        columns[i].getAccessor().invoke(row));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(columns[i].getName(), e);
            }
        }
        if (row instanceof Every) {
            // @StripKeys and @IgnoreNull
            entries.remove(0);
            entries.values().removeIf(value -> value == null || value.equals(Optional.empty()));
        }
        return entries;
    }
}
