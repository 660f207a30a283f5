package dev.tsubu;

import dev.tsubu.internal.codec.RowDecoding;
import dev.tsubu.internal.schema.DescriptorText;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.spi.Codec;
import dev.tsubu.spi.Fields;
import dev.tsubu.spi.RowReader;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How one model is stored: its name and its codec, apart from any store. Each generated table has one, as {@code
 * SCHEMA}. It is immutable and thread-safe.
 *
 * @param <K> the key
 * @param <R> the row
 */
public final class Schema<K, R> {
    private final String name;
    private final Codec<K, R> codec;
    private final @Nullable Fields fields;
    private final List<String> descriptorText;
    private volatile @Nullable ModelDescriptor descriptor;

    private Schema(String name, Codec<K, R> codec, @Nullable Fields fields, List<String> descriptorText) {
        this.name = name;
        this.codec = codec;
        this.fields = fields;
        this.descriptorText = descriptorText;
    }

    /**
     * Creates a schema. Generated code calls this; applications use {@code XTable.SCHEMA}.
     *
     * @param name the model's name in keys, as the descriptor has it
     * @param descriptor the model's descriptor, in pieces to be joined, since a string constant holds only 64 KB
     */
    public static <K, R> Schema<K, R> of(String name, Codec<K, R> codec, String... descriptor) {
        return new Schema<>(name, codec, null, List.of(descriptor));
    }

    /** Creates a schema whose codec serves only if {@code fields} found all that it needs. Generated code calls this. */
    public static <K, R> Schema<K, R> of(String name, Codec<K, R> codec, Fields fields, String... descriptor) {
        return new Schema<>(name, codec, fields, List.of(descriptor));
    }

    /** Returns the model's name in keys. */
    public String name() {
        return name;
    }

    /**
     * Returns the stored value of {@code row}: one MessagePack map.
     *
     * @throws IllegalArgumentException if a required column is null, text holds an unpaired surrogate, or a
     *     comparator or the fields of a subclass would be lost
     * @throws LimitExceededException if the value is over 16 MiB, or is nested more than 64 deep
     */
    public byte[] encode(R row) {
        return codec().encode(Objects.requireNonNull(row, "row"));
    }

    /**
     * Returns the row that is stored as {@code value} under {@code key}. Key columns that the value lacks come from
     * the key.
     *
     * @throws CorruptRowException if the value does not fit the schema, or a converter or constructor refuses it
     */
    public R decode(K key, byte[] value) {
        return read(Objects.requireNonNull(key, "key"), value);
    }

    /**
     * Returns the row that is stored as {@code value}, which holds its own key columns.
     *
     * @throws CorruptRowException if the value does not fit the schema, or a converter or constructor refuses it
     * @throws IllegalStateException if the model has {@code @StripKeys}
     */
    public R decode(byte[] value) {
        if (descriptor().stripKeys()) {
            throw new IllegalStateException("Cannot decode a row of table '" + name
                    + "' without its key: the model has @StripKeys. Use decode(key, value)");
        }
        return read(null, value);
    }

    private R read(@Nullable K key, byte[] value) {
        return RowDecoding.decode(name, codec(), key, value, new RowReader(value));
    }

    /**
     * Returns text that describes every column and every type that the columns reach. For a library that keeps copies of
     * rows: a copy that was made under other text may lack a column.
     */
    public String description() {
        return String.join("", descriptorText);
    }

    /** Returns the codec, for a library that needs keys too. Applications use {@link #encode} and {@link #decode}. */
    public Codec<K, R> codec() {
        if (fields != null) {
            fields.check();
        }
        return codec;
    }

    ModelDescriptor descriptor() {
        ModelDescriptor parsed = descriptor;
        if (parsed == null) {
            parsed = DescriptorText.parse(description());
            descriptor = parsed;
        }
        return parsed;
    }

    @Override
    public String toString() {
        return "Schema[" + name + "]";
    }
}
