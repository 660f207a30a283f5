package dev.tsubu.internal.format;

import dev.tsubu.internal.schema.ModelDescriptor;
import java.util.Arrays;
import java.util.function.Function;

/** The values of the {@code format} option. */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
public enum Format {
    NATIVE("native", model -> new NativeFormat()),
    DATA_MODEL(ToPerl.XS.option, model -> new DataModelFormat(model, ToPerl.XS)),
    DATA_MODEL_PURE(ToPerl.PURE.option, model -> new DataModelFormat(model, ToPerl.PURE));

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

    public RowFormat forModel(ModelDescriptor model) {
        return factory.apply(model);
    }

    @Override
    public String toString() {
        return option;
    }
}
