package dev.tsubu.processor.internal.model;

import java.util.function.Function;
import javax.lang.model.element.TypeElement;

/** How a {@link ValueType.Converted} value becomes what is stored, and back. */
public sealed interface Conversion {
    /** Calls the function for this kind of conversion. */
    <T> T apply(Function<ByConverter, T> byConverter, Function<ByComponent, T> byComponent);

    /** Returns whether what it gives to store has to be checked for null. */
    default boolean mayGiveNull() {
        return apply(converter -> true, component -> !component.primitive());
    }

    /** Through a class that implements {@code Converter}. */
    record ByConverter(TypeElement converter) implements Conversion {
        @Override
        public <T> T apply(Function<ByConverter, T> byConverter, Function<ByComponent, T> byComponent) {
            return byConverter.apply(this);
        }
    }

    /** Through the accessor and the constructor of an inline record. */
    record ByComponent(TypeElement record, String name, boolean primitive) implements Conversion {
        @Override
        public <T> T apply(Function<ByConverter, T> byConverter, Function<ByComponent, T> byComponent) {
            return byComponent.apply(this);
        }
    }
}
