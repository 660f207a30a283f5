package dev.tsubu.spring;

import dev.tsubu.CorruptRowException;
import dev.tsubu.spi.RowReader;
import dev.tsubu.spi.RowWriter;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns the results of cached calls into bytes and back. A value is a series of MessagePack values: its kind, then what
 * that kind needs.
 */
final class CacheValues {
    private static final int NULL = 0;
    /** Followed by the content, or by {@link #NULL}. */
    private static final int OPTIONAL = 1;
    /** Followed by the fingerprint of a model or an enum, and the value. */
    private static final int TYPED = 2;
    /** Plus the container's position. Followed by the size, and the elements or the keys and values. */
    private static final int CONTAINER = 8;
    /** Plus the scalar's position. Followed by the value. */
    private static final int SCALAR = 32;

    private static final int DEEPEST = 32;

    /** A value of a class that no cache takes, which is a mistake in the program. */
    static final class RefusedType extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        RefusedType(Object value) {
            super("Cannot cache a " + value.getClass().getName() + ". A cache takes @Model rows, scalars, enums, null,"
                    + " Optional, and collections and maps of these"
                    + (value instanceof Collection || value instanceof Map
                            ? " that have no comparator or class of their own. Copy it into an ArrayList, a"
                                    + " LinkedHashSet or a LinkedHashMap"
                            : ""));
        }
    }

    /** A value of a class that this process does not have, or has with other columns. */
    static final class UnknownType extends RuntimeException {
        private static final long serialVersionUID = 1;

        UnknownType() {
            super(null, null, false, false);
        }
    }

    private final CachedTypes types;

    CacheValues(CachedTypes types) {
        this.types = types;
    }

    /** Throws {@link RefusedType}, or what a codec throws for a value that it cannot store. */
    byte[] encode(@Nullable Object value) {
        RowWriter out = new RowWriter();
        write(value, out, 0);
        return out.toByteArray();
    }

    /** Throws {@link UnknownType}, or another {@link RuntimeException} if the bytes are no value. */
    @Nullable
    Object decode(byte[] bytes) {
        RowReader in = new RowReader(bytes);
        Object value = read(in, 0);
        in.expectEnd();
        return value;
    }

    private void write(@Nullable Object value, RowWriter out, int depth) {
        if (depth > DEEPEST) {
            throw new IllegalArgumentException("Cannot cache collections that are nested over " + DEEPEST + " deep");
        }
        if (value == null) {
            out.writeLong(NULL);
            return;
        }
        Scalar scalar = Scalar.of(value);
        Container container = scalar == null ? Container.of(value) : null;
        if (scalar != null) {
            writeScalar(scalar, value, out);
        } else if (container != null) {
            writeContainer(container, value, out, depth + 1);
        } else if (value instanceof Optional<?> optional) {
            out.writeLong(OPTIONAL);
            write(optional.orElse(null), out, depth + 1);
        } else {
            CachedTypes.Type type = types.of(value);
            if (type == null) {
                throw new RefusedType(value);
            }
            out.writeLong(TYPED);
            out.writeLong(type.fingerprint());
            type.writer().accept(value, out);
        }
    }

    private static void writeScalar(Scalar scalar, Object value, RowWriter out) {
        out.writeLong(SCALAR + Scalar.ALL.indexOf(scalar));
        if (value instanceof byte[] bytes) {
            out.writeBytes(bytes);
        } else {
            out.writeString(scalar.print(value));
        }
    }

    private void writeContainer(Container container, Object value, RowWriter out, int depth) {
        out.writeLong(CONTAINER + Container.ALL.indexOf(container));
        // From a copy, so that the size is right even if another thread changes a synchronized collection.
        Object[] items = value instanceof Map<?, ?> map ? map.entrySet().toArray() : ((Collection<?>) value).toArray();
        out.writeLong(items.length);
        for (Object item : items) {
            if (value instanceof Map && item instanceof Map.Entry<?, ?> entry) {
                write(entry.getKey(), out, depth);
                write(entry.getValue(), out, depth);
            } else {
                write(item, out, depth);
            }
        }
    }

    private @Nullable Object read(RowReader in, int depth) {
        if (depth > DEEPEST) {
            throw new CorruptRowException("The value is nested over " + DEEPEST + " deep");
        }
        int kind = in.readInt();
        if (kind == NULL) {
            return null;
        } else if (kind == OPTIONAL) {
            return Optional.ofNullable(read(in, depth + 1));
        } else if (kind == TYPED) {
            CachedTypes.Type type = types.withFingerprint(in.readLong());
            if (type == null) {
                throw new UnknownType();
            }
            return type.reader().apply(in);
        } else if (kind < SCALAR) {
            return readContainer(Container.ALL.get(kind - CONTAINER), in, depth + 1);
        }
        Scalar scalar = Scalar.ALL.get(kind - SCALAR);
        return scalar == Scalar.BYTES ? in.readBytes() : scalar.parse(in.readString());
    }

    @SuppressWarnings("unchecked") // It is new and empty.
    private Object readContainer(Container container, RowReader in, int depth) {
        Object filled = container.create();
        for (int left = in.readInt(); left > 0; left--) {
            if (filled instanceof Map) {
                ((Map<@Nullable Object, @Nullable Object>) filled).put(read(in, depth), read(in, depth));
            } else {
                ((Collection<@Nullable Object>) filled).add(read(in, depth));
            }
        }
        return filled;
    }
}
