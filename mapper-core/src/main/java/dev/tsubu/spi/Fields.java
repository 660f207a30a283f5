package dev.tsubu.spi;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds, for one generated table, the fields and constructors that its code cannot name.
 *
 * <p>The table asks while its class is initialized, and keeps each handle in a {@code static final} field, where it is
 * as fast as direct access. An exception there would make the class unusable and hide the cause from all but the first
 * caller. So a member that cannot be had is null, and {@link #check()} reports it.
 */
public final class Fields {
    private static final ClassValue<Optional<Field>> LOWEST_FIELD = new ClassValue<>() {
        @Override
        protected Optional<Field> computeValue(Class<?> type) {
            return stateOf(type).stream().findFirst();
        }
    };

    private final Lookup table;
    private @Nullable String problem;

    /** Creates a finder with the rights of a table, so that a package need be open only to the table's module. */
    public Fields(Lookup table) {
        this.table = table;
    }

    /**
     * Reports the first thing that was asked for in vain.
     *
     * @throws IllegalStateException if a class has changed since the table was compiled, or its package is not open
     */
    public void check() {
        if (problem != null) {
            throw new IllegalStateException("Cannot use " + table.lookupClass().getSimpleName() + ": " + problem);
        }
    }

    /** Notes a problem if {@code type} has a field to store beyond those named, which it had at compile time. */
    public Fields expect(Class<?> type, String... names) {
        List<String> known = new ArrayList<>(List.of(names));
        for (Field field : stateOf(type)) {
            if (!known.remove(field.getName())) {
                noteChange(type, "its new field '" + field.getName() + "' would not be stored");
            }
        }
        return this;
    }

    /** Returns the handle of a field that {@code type} declares or inherits. */
    public @Nullable VarHandle handle(Class<?> type, String name) {
        Field field = find(type, name);
        return field == null ? null : reach(field.getDeclaringClass(), lookup -> lookup.unreflectVarHandle(field));
    }

    /** Returns the way to set a final field that {@code type} declares or inherits. */
    public @Nullable FinalField finalField(Class<?> type, String name) {
        Field field = find(type, name);
        return field == null ? null : new FinalField(table, field);
    }

    /** Returns a constructor, for {@link #call}. */
    public @Nullable MethodHandle constructor(Class<?> type, Class<?>... parameters) {
        return reach(
                type, lookup -> callable(lookup.findConstructor(type, MethodType.methodType(void.class, parameters))));
    }

    /** Returns, for {@link #call}, the method to which Lombok moves the initializer of a {@code @Builder.Default}. */
    public @Nullable MethodHandle lombokDefault(Class<?> type, String name) {
        Field field = find(type, name);
        if (field == null) {
            return null;
        }
        Class<?> owner = field.getDeclaringClass();
        return reach(
                owner,
                lookup ->
                        callable(lookup.findStatic(owner, "$default$" + name, MethodType.methodType(field.getType()))));
    }

    /** Returns the default arguments of a Kotlin constructor, which may have none. */
    public @Nullable KotlinDefaults kotlinDefaults(Class<?> type, Class<?>... parameters) {
        return KotlinDefaults.parametersOfTwin(type, parameters)
                .map(twin -> constructor(type, twin))
                .map(KotlinDefaults::new)
                .orElse(null);
    }

    /** Calls a constructor or method that was found here. A checked exception is wrapped. */
    public static @Nullable Object call(MethodHandle member, @Nullable Object... arguments) {
        try {
            return (Object) member.invokeExact(arguments);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable checked) {
            throw new UndeclaredThrowableException(checked);
        }
    }

    /**
     * Checks that storing {@code row} as a {@code declared} loses nothing.
     *
     * @throws IllegalArgumentException if it is of a subclass that adds a field to store
     */
    public static void requireNoMore(Object row, Class<?> declared) {
        if (row.getClass() != declared) {
            requireNoFieldBelow(row.getClass(), declared);
        }
    }

    private static void requireNoFieldBelow(Class<?> subclass, Class<?> declared) {
        Field field = LOWEST_FIELD.get(subclass).orElse(null);
        if (field != null && !field.getDeclaringClass().isAssignableFrom(declared)) {
            throw new IllegalArgumentException("Cannot store an instance of " + subclass.getName() + " as "
                    + declared.getSimpleName() + ": its field '" + field.getName() + "' would be lost. Make that field"
                    + " transient, give the subclass a table of its own, or use a sealed interface with @Subtype");
        }
    }

    /** Returns the fields that hold an instance's state: those of {@code type} itself, then of each superclass. */
    private static List<Field> stateOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            Arrays.stream(owner.getDeclaredFields())
                    .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
                    .filter(field -> !field.isSynthetic())
                    .forEach(fields::add);
        }
        return fields;
    }

    private @Nullable Field find(Class<?> type, String name) {
        for (Field field : stateOf(type)) {
            if (field.getName().equals(name)) {
                return field;
            }
        }
        noteChange(type, "its field '" + name + "' is gone");
        return null;
    }

    static MethodHandle callable(MethodHandle member) {
        return member.asFixedArity()
                .asType(member.type().generic())
                .asSpreader(Object[].class, member.type().parameterCount());
    }

    private interface Search<T> {
        T in(Lookup lookup) throws ReflectiveOperationException;
    }

    private <T> @Nullable T reach(Class<?> owner, Search<T> search) {
        try {
            return search.in(MethodHandles.privateLookupIn(owner, table));
        } catch (IllegalAccessException closed) {
            note(adviceToOpen(owner, table));
        } catch (ReflectiveOperationException gone) {
            noteChange(owner, "a constructor or default that the table calls is gone");
        }
        return null;
    }

    static String adviceToOpen(Class<?> owner, Lookup table) {
        Module user = table.lookupClass().getModule();
        String module = owner.getModule().getName();
        return "the table cannot reach the fields of " + owner.getName() + ". Add 'opens " + owner.getPackageName()
                + (user.isNamed() ? " to " + user.getName() : "") + ";' to module " + module + ", or run java with"
                + " --add-opens " + module + "/" + owner.getPackageName() + "="
                + (user.isNamed() ? user.getName() : "ALL-UNNAMED");
    }

    private void noteChange(Class<?> type, String consequence) {
        note(type.getName() + " has changed since the table was compiled, and " + consequence
                + ". Compile the model again");
    }

    private void note(String found) {
        if (problem == null) {
            problem = found;
        }
    }
}
