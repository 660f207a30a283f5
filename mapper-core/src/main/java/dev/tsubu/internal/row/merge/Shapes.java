package dev.tsubu.internal.row.merge;

import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredType;
import java.util.HashMap;
import java.util.Map;

/** The {@link Shape} of each type of one model, made when it is first needed. For one thread. */
final class Shapes implements StoredType.Visitor<Shape> {
    private final ModelDescriptor model;
    private final Map<StoredType, Slot> slots = new HashMap<>();

    Shapes(ModelDescriptor model) {
        this.model = model;
    }

    StructShape row() {
        return new StructShape(model.row(), this::slotOf);
    }

    Slot slotOf(StoredType type) {
        Slot slot = slots.get(type);
        if (slot == null) {
            slot = new Slot(type.accept(this));
            slots.put(type, slot);
        }
        return slot;
    }

    @Override
    public Shape scalar(StoredType.Scalar type) {
        return new ScalarShape(type);
    }

    @Override
    public Shape list(StoredType.ListOf type) {
        return new SequenceShape(slotOf(type.element()), false);
    }

    @Override
    public Shape set(StoredType.SetOf type) {
        return new SequenceShape(slotOf(type.element()), true);
    }

    @Override
    public Shape map(StoredType.MapOf type) {
        return new MapShape(slotOf(type.key()), slotOf(type.value()));
    }

    @Override
    public Shape enumeration(StoredType.EnumRef type) {
        return new EnumShape(model.enumeration(type));
    }

    @Override
    public Shape struct(StoredType.StructRef type) {
        return new StructShape(model.struct(type), this::slotOf);
    }

    @Override
    public Shape sealed(StoredType.SealedRef type) {
        return new SealedShape(model.sealed(type), this::slotOf);
    }
}
