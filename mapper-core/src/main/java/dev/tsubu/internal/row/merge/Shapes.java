package dev.tsubu.internal.row.merge;

import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredType;
import java.util.HashMap;
import java.util.Map;

/** The {@link Shape} of each type of one model, made when it is first needed. For one thread. */
final class Shapes {
    private final ModelDescriptor model;
    private final Map<StoredType, Slot> slots = new HashMap<>();

    Shapes(ModelDescriptor model) {
        this.model = model;
    }

    StructShape row() {
        return new StructShape(model.row(), this::slotOf);
    }

    private Slot slotOf(StoredType type) {
        Slot slot = slots.get(type);
        if (slot == null) {
            slot = new Slot(shapeOf(type));
            slots.put(type, slot);
        }
        return slot;
    }

    private Shape shapeOf(StoredType type) {
        if (type instanceof StoredType.ListOf list) return new SequenceShape(slotOf(list.element()), false);
        if (type instanceof StoredType.SetOf list) return new SequenceShape(slotOf(list.element()), true);
        if (type instanceof StoredType.MapOf m) return new MapShape(slotOf(m.key()), slotOf(m.value()));
        if (type instanceof StoredType.EnumRef r) return new EnumShape(model.enumeration(r));
        if (type instanceof StoredType.StructRef r) return new StructShape(model.struct(r), this::slotOf);
        return new ScalarShape((StoredType.Scalar) type);
    }
}
