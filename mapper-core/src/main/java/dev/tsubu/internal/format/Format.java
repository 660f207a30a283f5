package dev.tsubu.internal.format;

import dev.tsubu.internal.format.perl.PerlRows;
import dev.tsubu.internal.schema.ModelDescriptor;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The values of the {@code format} option. */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
public enum Format {
    NATIVE("native", model -> new NativeFormat()),
    DATA_MODEL(PerlRows.XS, PerlRows::xs),
    DATA_MODEL_PURE(PerlRows.PURE, PerlRows::pure);

    private final String option;
    private final Function<ModelDescriptor, RowFormat> factory;

    Format(String option, Function<ModelDescriptor, RowFormat> factory) {
        this.option = option;
        this.factory = factory;
    }

    /** Returns the format of that name, or throws {@link IllegalArgumentException}. */
    public static Format named(String option) {
        return Arrays.stream(values())
                .filter(format -> format.option.equals(option))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("The option format must be one of " + Arrays.toString(values())));
    }

    /** Returns whether rows can hold the mapper's negative map keys. */
    public boolean isNative() {
        return this == NATIVE;
    }

    /** Returns the problem to report if a value that is no native row belongs to another format; else null. */
    public static @Nullable String diagnose(byte[] value) {
        return PerlRows.diagnose(value);
    }

    public RowFormat forModel(ModelDescriptor model) {
        return factory.apply(model);
    }

    @Override
    public String toString() {
        return option;
    }
}
