package dev.tsubu.spring;

import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The classes in which cached collections and maps come back. A constant's position is stored, so new ones go at the end. */
// Constructors have no state; a LinkedList comes back as one.
@SuppressWarnings({"ImmutableEnumChecker", "JdkObsolete"})
enum Container {
    LIST(ArrayList::new),
    LINKED_LIST(LinkedList::new),
    DEQUE(ArrayDeque::new),
    SET(LinkedHashSet::new),
    SORTED_SET(TreeSet::new),
    MAP(LinkedHashMap::new),
    SORTED_MAP(TreeMap::new);

    static final List<Container> ALL = Arrays.asList(values());

    private static final ClassValue<Optional<Container>> BY_CLASS = new ClassValue<>() {
        @Override
        protected Optional<Container> computeValue(Class<?> type) {
            return ALL.stream().filter(container -> container.standsFor(type)).findFirst();
        }
    };

    private final Supplier<Object> constructor;

    Container(Supplier<Object> constructor) {
        this.constructor = constructor;
    }

    /** Returns the container that a method could return in place of this value, whatever type it declares; else null. */
    static @Nullable Container of(Object value) {
        boolean hasComparator = (value instanceof SortedSet<?> set && set.comparator() != null)
                || (value instanceof SortedMap<?, ?> map && map.comparator() != null);
        return isContainer(value.getClass()) && isStandard(value.getClass()) && !hasComparator
                ? BY_CLASS.get(value.getClass()).orElse(null)
                : null;
    }

    /** Returns an empty {@link Collection} or {@link Map}. */
    Object create() {
        return constructor.get();
    }

    private boolean standsFor(@Nullable Class<?> type) {
        return type == null
                || !isContainer(type)
                || ((!canBeDeclared(type) || type.isInstance(create()))
                        && standsFor(type.getSuperclass())
                        && Arrays.stream(type.getInterfaces()).allMatch(this::standsFor));
    }

    private static boolean isContainer(Class<?> type) {
        return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    }

    /** Any other class may hold more than its elements. */
    private static boolean isStandard(Class<?> type) {
        return type.getName().startsWith("java.util.") || isKotlins(type);
    }

    private static boolean canBeDeclared(Class<?> type) {
        return Modifier.isPublic(type.getModifiers()) && !isKotlins(type);
    }

    /** Kotlin's {@code emptyList} and {@code buildList} return internal classes, which Java sees as public. */
    private static boolean isKotlins(Class<?> type) {
        return Stream.of("Empty", "Abstract", "builders.")
                .anyMatch(start -> type.getName().startsWith("kotlin.collections." + start));
    }
}
