package dev.tsubu.internal.schema;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeMap;

/** Writes the lines that {@link DescriptorParser} reads. */
final class DescriptorPrinter {
    private final StringBuilder out = new StringBuilder();
    private final List<Removed> removed;
    private final Set<Former> former;

    private DescriptorPrinter(List<Removed> removed, Set<Former> former) {
        this.removed = removed;
        this.former = former;
    }

    static String print(ModelDescriptor model, List<Removed> removed, Set<Former> former) {
        DescriptorPrinter printer = new DescriptorPrinter(removed, former);
        printer.model(model);
        new TreeMap<>(model.structs()).forEach(printer::embedded);
        new TreeMap<>(model.enums()).forEach(printer::enumeration);
        return printer.out.toString();
    }

    static String type(StoredType type) {
        if (type instanceof StoredType.ListOf list) {
            return "list<" + element(list.element(), list.nullable());
        } else if (type instanceof StoredType.SetOf set) {
            return "set<" + element(set.element(), set.nullable());
        } else if (type instanceof StoredType.MapOf map) {
            return "map<" + type(map.key()) + ", " + element(map.value(), map.nullable());
        } else if (type instanceof StoredType.EnumRef ref) {
            return "enum " + Words.name(ref.name());
        } else if (type instanceof StoredType.StructRef ref) {
            return "embedded " + Words.name(ref.name());
        }
        return keyword((StoredType.Scalar) type);
    }

    static String keyword(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static String index(IndexDescriptor index) {
        return (index.unique() ? "unique " : "index ")
                + Words.key(index.column())
                + (index.ignoreCase() ? " ignore-case" : "")
                + (index.orderBy() == null ? "" : " order-by " + Words.key(index.orderBy()));
    }

    private static String element(StoredType type, boolean nullable) {
        return type(type) + (nullable ? "?>" : ">");
    }

    private void model(ModelDescriptor model) {
        out.append("model ").append(Words.name(model.name()));
        flag(model.stripKeys(), "strip-keys");
        flag(model.versioned(), "versioned");
        struct(model.row());
        if (model.ttl() != null) {
            out.append("  ttl ").append(model.ttl()).append('\n');
        }
        if (model.expiresAt() != null) {
            out.append("  expires-at ").append(Words.key(model.expiresAt())).append('\n');
        }
        for (IndexDescriptor index : model.indexes()) {
            out.append("  ").append(index(index)).append('\n');
        }
        past(Removed.ROW, model.row().retired());
    }

    private void embedded(String name, StructDescriptor struct) {
        out.append("embedded ").append(Words.name(name));
        struct(struct);
        past(new StoredType.StructRef(name), struct.retired());
    }

    private void struct(StructDescriptor struct) {
        flag(struct.ignoreNull(), "ignore-null");
        out.append('\n');
        for (ColumnDescriptor column : struct.columns()) {
            member("column", column);
            out.append(' ').append(type(column.type())).append(' ').append(keyword(column.nullness()));
            flag(column.key(), "key");
            if (column.defaultValue() != null) {
                out.append(" default ").append(Words.quoted(column.defaultValue()));
            }
            out.append('\n');
        }
    }

    private void enumeration(String name, EnumDescriptor enumeration) {
        out.append("enum ").append(Words.name(name)).append('\n');
        for (EnumDescriptor.Constant constant : enumeration.constants()) {
            member("constant", constant);
            flag(constant.unknown(), "unknown");
            out.append('\n');
        }
        past(new StoredType.EnumRef(name), enumeration.retired());
    }

    private void member(String keyword, Member member) {
        StoredKey key = member.storedKey();
        out.append("  ").append(keyword).append(' ').append(Words.name(member.name()));
        if (!key.equals(new StoredKey.Name(member.name()))) {
            out.append(key instanceof StoredKey.Id ? " " : " as ").append(Words.key(key));
        }
    }

    private void past(StoredType owner, List<StoredKey> retired) {
        for (Former.Layout layout : Former.Layout.values()) {
            if (former.contains(new Former(owner, layout))) {
                out.append("  formerly ").append(keyword(layout)).append('\n');
            }
        }
        for (Removed member : removed) {
            if (member.owner().equals(owner)) {
                member(owner instanceof StoredType.EnumRef ? "removed constant" : "removed column", member);
                out.append('\n');
            }
        }
        for (StoredKey key : retired) {
            out.append("  retired ").append(Words.key(key)).append('\n');
        }
    }

    private void flag(boolean set, String keyword) {
        if (set) {
            out.append(' ').append(keyword);
        }
    }
}
