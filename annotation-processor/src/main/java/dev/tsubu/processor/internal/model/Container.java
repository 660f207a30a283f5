package dev.tsubu.processor.internal.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** The Java types that hold elements, each with the class that a stored one is read into. */
public enum Container {
    ARRAY(Object[].class, ArrayList.class),
    COLLECTION(Collection.class, ArrayList.class),
    LIST(List.class, ArrayList.class),
    ARRAY_LIST(ArrayList.class, ArrayList.class),
    LINKED_LIST(LinkedList.class, LinkedList.class),
    SET(Set.class, LinkedHashSet.class),
    HASH_SET(HashSet.class, LinkedHashSet.class),
    LINKED_HASH_SET(LinkedHashSet.class, LinkedHashSet.class),
    ENUM_SET(EnumSet.class, EnumSet.class),
    SORTED_SET(SortedSet.class, TreeSet.class),
    NAVIGABLE_SET(NavigableSet.class, TreeSet.class),
    TREE_SET(TreeSet.class, TreeSet.class),
    MAP(Map.class, LinkedHashMap.class),
    HASH_MAP(HashMap.class, LinkedHashMap.class),
    LINKED_HASH_MAP(LinkedHashMap.class, LinkedHashMap.class),
    ENUM_MAP(EnumMap.class, EnumMap.class),
    SORTED_MAP(SortedMap.class, TreeMap.class),
    NAVIGABLE_MAP(NavigableMap.class, TreeMap.class),
    TREE_MAP(TreeMap.class, TreeMap.class);

    private final Class<?> declared;
    private final Class<?> implementation;

    Container(Class<?> declared, Class<?> implementation) {
        this.declared = declared;
        this.implementation = implementation;
    }

    /** Returns the container of a sequence or map. A converted value is neither. */
    public static Optional<Container> of(ValueType type) {
        return type instanceof ValueType.Elements elements ? Optional.of(elements.container()) : Optional.empty();
    }

    public Class<?> declared() {
        return declared;
    }

    public Class<?> implementation() {
        return implementation;
    }

    public boolean isMap() {
        return Map.class.isAssignableFrom(declared);
    }

    public boolean isSet() {
        return Set.class.isAssignableFrom(declared);
    }

    public boolean isSorted() {
        return implementation == TreeSet.class || implementation == TreeMap.class;
    }

    /** Returns whether a value of this type can have a comparator. */
    public boolean mayBeSorted() {
        return declared.isAssignableFrom(TreeSet.class) || declared.isAssignableFrom(TreeMap.class);
    }
}
