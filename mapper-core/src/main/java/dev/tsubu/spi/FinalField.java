package dev.tsubu.spi;

import dev.tsubu.CorruptRowException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import org.jspecify.annotations.Nullable;

/**
 * Sets a final field that the constructor left with another value than the stored one. Thread-safe.
 *
 * <p>It asks for that right only when it first needs it: most classes never do, and a JVM may warn of it or refuse it.
 */
public final class FinalField {
    private final Lookup table;
    private final Field field;
    private volatile @Nullable MethodHandle setter;

    FinalField(Lookup table, Field field) {
        this.table = table;
        this.field = field;
    }

    /**
     * Sets the field of a row that no other thread has seen yet.
     *
     * @throws CorruptRowException if the JVM does not allow it
     */
    public void set(Object row, @Nullable Object value) {
        MethodHandle known = setter;
        if (known == null) {
            known = findSetter();
            setter = known;
        }
        Fields.call(known, row, value);
    }

    private MethodHandle findSetter() {
        try {
            // Called through the table's lookup, it is the table's module that asks.
            MethodHandle open =
                    table.findVirtual(Field.class, "setAccessible", MethodType.methodType(void.class, boolean.class));
            Fields.call(Fields.callable(open), field, true);
            return Fields.callable(table.unreflectSetter(field));
        } catch (InaccessibleObjectException e) {
            throw refusal(Fields.adviceToOpen(field.getDeclaringClass(), table), e);
        } catch (ReflectiveOperationException e) {
            throw refusal("this JVM does not let the table set it. Remove 'final'", e);
        }
    }

    private CorruptRowException refusal(String reason, Exception cause) {
        return new CorruptRowException(
                "the constructor gave the final field '" + field.getName() + "' another value, and " + reason,
                null,
                cause);
    }
}
