package dev.tsubu.spi;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The default arguments of a Kotlin constructor.
 *
 * <p>Kotlin compiles them into a synthetic twin of the constructor, which processors do not see. After the parameters
 * it takes a bit for each that was left out, in {@code int}s, and then a marker that is always null.
 */
public final class KotlinDefaults {
    private static final String MARKER = "kotlin.jvm.internal.DefaultConstructorMarker";

    private final MethodHandle twin;

    KotlinDefaults(MethodHandle twin) {
        this.twin = twin;
    }

    /** Returns the parameters of a constructor's twin, if it has one. */
    static Optional<Class<?>[]> parametersOfTwin(Class<?> type, Class<?>[] parameters) {
        int marker = parameters.length + masksFor(parameters.length);
        Class<?>[] leading = Arrays.copyOf(parameters, marker);
        Arrays.fill(leading, parameters.length, marker, int.class);
        return Arrays.stream(type.getDeclaredConstructors())
                .map(Constructor::getParameterTypes)
                .filter(all -> all.length == marker + 1 && all[marker].getName().equals(MARKER))
                .filter(all -> Arrays.equals(all, 0, marker, leading, 0, marker))
                .findFirst();
    }

    /** Returns an instance in which each parameter that is {@code leftOut} has its default, if it has one. */
    public @Nullable Object create(boolean[] leftOut, @Nullable Object... arguments) {
        int[] masks = new int[masksFor(arguments.length)];
        for (int i = 0; i < leftOut.length; i++) {
            masks[i / Integer.SIZE] |= leftOut[i] ? 1 << (i % Integer.SIZE) : 0;
        }
        @Nullable Object[] all = Arrays.copyOf(arguments, arguments.length + masks.length + 1);
        for (int i = 0; i < masks.length; i++) {
            all[arguments.length + i] = masks[i];
        }
        return Fields.call(twin, all);
    }

    private static int masksFor(int parameters) {
        return (parameters + Integer.SIZE - 1) / Integer.SIZE;
    }
}
