package dev.tsubu.processor.internal.emit;

import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ColumnDescriptor.Nullness;
import dev.tsubu.internal.schema.ColumnPath;
import dev.tsubu.internal.schema.EnumDescriptor;
import dev.tsubu.internal.schema.IndexDescriptor;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.SealedDescriptor;
import dev.tsubu.internal.schema.StoredType;
import dev.tsubu.internal.schema.StructDescriptor;
import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.ColumnDef.Role;
import dev.tsubu.processor.internal.model.EnumDef;
import dev.tsubu.processor.internal.model.IndexDef;
import dev.tsubu.processor.internal.model.ModelDef;
import dev.tsubu.processor.internal.model.PathDef;
import dev.tsubu.processor.internal.model.SealedDef;
import dev.tsubu.processor.internal.model.StructDef;
import dev.tsubu.processor.internal.model.ValueType;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;

/** Describes what a model stores, apart from its Java types. */
final class Descriptors {
    private final ModelDef model;

    private Descriptors(ModelDef model) {
        this.model = model;
    }

    static ModelDescriptor of(ModelDef model) {
        return new Descriptors(model).model();
    }

    private ModelDescriptor model() {
        return new ModelDescriptor(
                model.name(),
                model.stripKeys(),
                !model.row().columns(Role.VERSION).isEmpty(),
                model.ttl(),
                model.row().columns(Role.EXPIRES_AT).stream()
                        .map(ColumnDef::storedKey)
                        .findFirst()
                        .orElse(null),
                struct(model.row()),
                model.indexes().stream().map(Descriptors::index).toList(),
                model.structs().stream().collect(Collectors.toMap(struct -> name(struct.type()), this::struct)),
                model.enums().stream().collect(Collectors.toMap(def -> name(def.type()), Descriptors::enumeration)),
                model.sealedTypes().stream().collect(Collectors.toMap(def -> name(def.type()), this::sealedType)));
    }

    private static IndexDescriptor index(IndexDef index) {
        return new IndexDescriptor(
                index.columns().stream().map(Descriptors::path).toList(),
                index.unique(),
                index.ignoreCase(),
                index.orderBy() == null ? null : path(index.orderBy()),
                index.finder());
    }

    private static ColumnPath path(PathDef path) {
        return new ColumnPath(path.steps().stream().map(ColumnDef::storedKey).toList());
    }

    private StructDescriptor struct(StructDef struct) {
        return new StructDescriptor(
                struct.ignoreNull(),
                struct.type().getKind() != ElementKind.RECORD,
                struct.columns().stream()
                        .filter(column -> column.role() != Role.VERSION)
                        .map(this::column)
                        .toList(),
                struct.retired());
    }

    private ColumnDescriptor column(ColumnDef column) {
        Nullness nullness = switch (column.slot().presence()) {
            case PRIMITIVE -> Nullness.PRIMITIVE;
            case REQUIRED -> Nullness.REQUIRED;
            case NULLABLE, OPTIONAL -> Nullness.NULLABLE;
        };
        return new ColumnDescriptor(
                column.name(),
                column.storedKey(),
                type(column.type()),
                column.role() == Role.KEY,
                nullness,
                column.defaultValue());
    }

    private static EnumDescriptor enumeration(EnumDef def) {
        return new EnumDescriptor(
                def.constants().stream()
                        .map(constant ->
                                new EnumDescriptor.Constant(constant.name(), constant.storedKey(), constant.unknown()))
                        .toList(),
                def.retired());
    }

    private SealedDescriptor sealedType(SealedDef def) {
        return new SealedDescriptor(
                def.subtypes().stream()
                        .map(subtype -> new SealedDescriptor.Subtype(
                                name(subtype.type()),
                                subtype.storedKey(),
                                new StoredType.StructRef(name(subtype.type())),
                                subtype.unknown()))
                        .toList(),
                def.retired());
    }

    private StoredType type(ValueType type) {
        return type.accept(new ValueType.Visitor<StoredType>() {
            @Override
            public StoredType simple(ValueType.Simple simple) {
                return simple.scalar();
            }

            @Override
            public StoredType enumeration(ValueType.EnumOf enumOf) {
                return new StoredType.EnumRef(name(enumOf.type()));
            }

            @Override
            public StoredType embedded(ValueType.Embedded embedded) {
                return new StoredType.StructRef(name(embedded.type()));
            }

            @Override
            public StoredType sealed(ValueType.SealedOf sealed) {
                return new StoredType.SealedRef(name(sealed.type()));
            }

            @Override
            public StoredType sequence(ValueType.Sequence sequence) {
                StoredType element = type(sequence.element().type());
                boolean nullable = sequence.element().takesNil();
                return sequence.container().isSet()
                        ? new StoredType.SetOf(element, nullable)
                        : new StoredType.ListOf(element, nullable);
            }

            @Override
            public StoredType map(ValueType.MapOf map) {
                return new StoredType.MapOf(
                        type(map.key()), type(map.value().type()), map.value().takesNil());
            }

            @Override
            public StoredType converted(ValueType.Converted converted) {
                return type(converted.target());
            }
        });
    }

    private String name(TypeElement type) {
        boolean ambiguous = Stream.of(
                        model.structs().stream().map(StructDef::type),
                        model.enums().stream().map(EnumDef::type),
                        model.sealedTypes().stream().map(SealedDef::type))
                .flatMap(types -> types)
                .anyMatch(other -> !other.equals(type) && other.getSimpleName().equals(type.getSimpleName()));
        return (ambiguous ? type.getQualifiedName() : type.getSimpleName()).toString();
    }
}
