package dev.tsubu.spi;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stores the constants of one enum by id or name. Immutable.
 *
 * @param <E> the enum
 */
@SuppressWarnings("EnumOrdinal") // An ordinal only indexes an array in memory, and is never stored.
public final class EnumCodec<E extends Enum<E>> {
    private final StoredKeys keys;
    private final List<E> constants;
    private final @Nullable E unknown;
    private final Map<String, E> byKeyPart = new HashMap<>();

    // Built at run time, since the enum may have been reordered after the codec was compiled.
    private final int[] byOrdinal;

    /**
     * Creates the codec.
     *
     * @param constants the constant for each of {@code keys}
     * @param unknown what an unrecognised constant reads as, or null to refuse it
     */
    public EnumCodec(StoredKeys keys, List<E> constants, @Nullable E unknown) {
        this.keys = keys;
        this.constants = List.copyOf(constants);
        this.unknown = unknown;
        int ordinals = 0;
        for (E constant : constants) {
            ordinals = Math.max(ordinals, constant.ordinal() + 1);
        }
        byOrdinal = new int[ordinals];
        Arrays.fill(byOrdinal, -1);
        for (int index = 0; index < constants.size(); index++) {
            byOrdinal[constants.get(index).ordinal()] = index;
            byKeyPart.put(keyPart(constants.get(index)), constants.get(index));
        }
    }

    /** Reads a constant. */
    public E read(RowReader in) {
        int start = in.position();
        int index = in.readKey(keys);
        if (index >= 0) {
            return constants.get(index);
        }
        if (unknown == null) {
            throw RowReader.corrupt(start, "the enum has no such constant, and none is marked @UnknownValue");
        }
        return unknown;
    }

    /** Writes a constant. */
    public void write(RowWriter out, E constant) {
        keys.write(out, indexOf(constant));
    }

    /** Returns the bytes that a constant takes. */
    public int sizeOf(E constant) {
        return keys.sizeOf(indexOf(constant));
    }

    /** Writes a constant as the methods of {@link Pack} do. */
    public int put(byte[] bytes, int at, E constant) {
        return keys.put(bytes, at, indexOf(constant));
    }

    /** Returns a constant's text in a key: its stored id or name. */
    public String keyPart(E constant) {
        int index = indexOf(constant);
        return keys.id(index) == 0 ? keys.name(index) : Integer.toString(keys.id(index));
    }

    /**
     * Reverses {@link #keyPart}.
     *
     * @throws IllegalArgumentException if no constant has that text; the unknown constant would name another row
     */
    public E parseKeyPart(String part, String column) {
        E constant = byKeyPart.get(part);
        if (constant == null) {
            throw KeyParts.notCanonical(column, "a constant of its enum");
        }
        return constant;
    }

    private int indexOf(E constant) {
        int index = constant.ordinal() < byOrdinal.length ? byOrdinal[constant.ordinal()] : -1;
        if (index < 0) {
            throw new IllegalArgumentException("Cannot encode a constant of "
                    + constant.getDeclaringClass().getName()
                    + " that was added after the model was compiled. Compile the model again");
        }
        return index;
    }
}
