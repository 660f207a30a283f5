package dev.tsubu.internal.lock;

import dev.tsubu.internal.schema.EnumDescriptor;
import dev.tsubu.internal.schema.Member;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.SealedDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.internal.schema.StructDescriptor;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers the past that each type of a model inherits from the types that stood in its place before. */
final class History {
    private record Slot(StoredType owner, StoredKey key) {}

    private final ModelDescriptor model;
    private final Map<Slot, Removed> removed = new LinkedHashMap<>();
    private final Map<StoredType, List<StoredKey>> retired = new HashMap<>();
    private final Set<RetiredLayout> former = new HashSet<>();

    History(ModelDescriptor model) {
        this.model = model;
    }

    void removed(StoredType owner, Member member) {
        removed.putIfAbsent(new Slot(owner, member.storedKey()), new Removed(owner, member.name(), member.storedKey()));
    }

    void retired(StoredType owner, List<StoredKey> keys) {
        retired.put(owner, withRetired(owner, keys));
    }

    void formerly(StoredType owner, RetiredLayout.Layout layout) {
        former.add(new RetiredLayout(owner, layout));
    }

    LockedModel toLock() {
        Map<String, StructDescriptor> structs = new HashMap<>();
        model.structs()
                .forEach((name, struct) -> structs.put(name, withRetired(new StoredType.StructRef(name), struct)));
        Map<String, EnumDescriptor> enums = new HashMap<>();
        model.enums()
                .forEach((name, type) -> enums.put(
                        name,
                        new EnumDescriptor(
                                type.constants(), withRetired(new StoredType.EnumRef(name), type.retired()))));
        Map<String, SealedDescriptor> sealedTypes = new HashMap<>();
        model.sealedTypes()
                .forEach((name, type) -> sealedTypes.put(
                        name,
                        new SealedDescriptor(
                                type.subtypes(), withRetired(new StoredType.SealedRef(name), type.retired()))));
        ModelDescriptor remembering = new ModelDescriptor(
                model.name(),
                model.stripKeys(),
                model.versioned(),
                model.ttl(),
                model.expiresAt(),
                withRetired(ModelDescriptor.ROW, model.row()),
                model.indexes(),
                structs,
                enums,
                sealedTypes);
        return new LockedModel(remembering, List.copyOf(removed.values()), Set.copyOf(former), false);
    }

    private StructDescriptor withRetired(StoredType owner, StructDescriptor struct) {
        return new StructDescriptor(
                struct.ignoreNull(), struct.isClass(), struct.columns(), withRetired(owner, struct.retired()));
    }

    private List<StoredKey> withRetired(StoredType owner, List<StoredKey> keys) {
        return Stream.concat(keys.stream(), retired.getOrDefault(owner, List.of()).stream())
                .distinct()
                .toList();
    }
}
