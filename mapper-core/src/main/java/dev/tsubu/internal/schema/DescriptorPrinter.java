package dev.tsubu.internal.schema;

import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes the lines that {@link DescriptorParser} reads. */
public final class DescriptorPrinter {
    private final StringBuilder out = new StringBuilder();
    private final Function<StoredType, String> extraLines;

    private DescriptorPrinter(Function<StoredType, String> extraLines) {
        this.extraLines = extraLines;
    }

    /** Returns a model's lines, with the caller's {@code extraLines} among those of each type. */
    public static String print(ModelDescriptor model, Function<StoredType, String> extraLines) {
        DescriptorPrinter printer = new DescriptorPrinter(extraLines);
        printer.model(model);
        new TreeMap<>(model.structs()).forEach(printer::embedded);
        new TreeMap<>(model.enums()).forEach(printer::enumeration);
        new TreeMap<>(model.sealedTypes()).forEach(printer::sealed);
        return printer.out.toString();
    }

    public static String type(StoredType type) {
        return type.accept(new StoredType.Visitor<String>() {
            @Override
            public String scalar(StoredType.Scalar scalar) {
                return keyword(scalar);
            }

            @Override
            public String list(StoredType.ListOf list) {
                return "list<" + element(list.element(), list.nullable());
            }

            @Override
            public String set(StoredType.SetOf set) {
                return "set<" + element(set.element(), set.nullable());
            }

            @Override
            public String map(StoredType.MapOf map) {
                return "map<" + type(map.key()) + ", " + element(map.value(), map.nullable());
            }

            @Override
            public String enumeration(StoredType.EnumRef ref) {
                return "enum " + LineTokens.name(ref.name());
            }

            @Override
            public String struct(StoredType.StructRef ref) {
                return "embedded " + LineTokens.name(ref.name());
            }

            @Override
            public String sealed(StoredType.SealedRef ref) {
                return "sealed " + LineTokens.name(ref.name());
            }
        });
    }

    /** Returns how the line of a member of {@code owner} starts, such as {@code column email #1}. */
    public static String member(StoredType owner, Member member) {
        StoredKey key = member.storedKey();
        String start = memberKeyword(owner) + " " + LineTokens.name(member.name());
        return key.equals(new StoredKey.Name(member.name()))
                ? start
                : start + (key instanceof StoredKey.Id ? " " : " as ") + LineTokens.key(key);
    }

    /** Returns what the members of {@code owner} are called. */
    public static String memberKeyword(StoredType owner) {
        if (owner instanceof StoredType.SealedRef) {
            return "subtype";
        }
        return owner instanceof StoredType.EnumRef ? "constant" : "column";
    }

    public static String keyword(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Returns an index's line. */
    public static String index(IndexDescriptor index) {
        String columns = index.columns().stream().map(DescriptorPrinter::path).collect(Collectors.joining(", "));
        return (index.unique() ? "unique " : "index ")
                + (columns.isEmpty() ? "*" : columns)
                + (index.ignoreCase() ? " ignore-case" : "")
                + (index.orderBy() == null ? "" : " order-by " + path(index.orderBy()))
                + (index.finder() == null ? "" : " finder " + LineTokens.name(index.finder()));
    }

    static String path(ColumnPath path) {
        return path.keys().stream().map(LineTokens::key).collect(Collectors.joining("/"));
    }

    private static String element(StoredType type, boolean nullable) {
        return type(type) + (nullable ? "?>" : ">");
    }

    private void model(ModelDescriptor model) {
        out.append("model ").append(LineTokens.name(model.name()));
        flag(model.stripKeys(), "strip-keys");
        flag(model.versioned(), "versioned");
        struct(model.row());
        if (model.ttl() != null) {
            out.append("  ttl ").append(model.ttl()).append('\n');
        }
        if (model.expiresAt() != null) {
            out.append("  expires-at ")
                    .append(LineTokens.key(model.expiresAt()))
                    .append('\n');
        }
        for (IndexDescriptor index : model.indexes()) {
            out.append("  ").append(index(index)).append('\n');
        }
        past(ModelDescriptor.ROW, model.row().retired());
    }

    private void embedded(String name, StructDescriptor struct) {
        out.append("embedded ").append(LineTokens.name(name));
        struct(struct);
        past(new StoredType.StructRef(name), struct.retired());
    }

    private void struct(StructDescriptor struct) {
        flag(struct.ignoreNull(), "ignore-null");
        flag(struct.isClass(), "class");
        out.append('\n');
        for (ColumnDescriptor column : struct.columns()) {
            out.append("  ").append(member(ModelDescriptor.ROW, column));
            out.append(' ').append(type(column.type())).append(' ').append(keyword(column.nullness()));
            flag(column.key(), "key");
            if (column.defaultValue() != null) {
                out.append(" default ").append(LineTokens.quoted(column.defaultValue()));
            }
            out.append('\n');
        }
    }

    private void enumeration(String name, EnumDescriptor enumeration) {
        out.append("enum ").append(LineTokens.name(name)).append('\n');
        for (EnumDescriptor.Constant constant : enumeration.constants()) {
            out.append("  ").append(member(new StoredType.EnumRef(name), constant));
            flag(constant.unknown(), "unknown");
            out.append('\n');
        }
        past(new StoredType.EnumRef(name), enumeration.retired());
    }

    private void sealed(String name, SealedDescriptor sealed) {
        StoredType owner = new StoredType.SealedRef(name);
        out.append(type(owner)).append('\n');
        for (SealedDescriptor.Subtype subtype : sealed.subtypes()) {
            out.append("  ").append(member(owner, subtype)).append(' ').append(type(subtype.struct()));
            flag(subtype.unknown(), "unknown");
            out.append('\n');
        }
        past(owner, sealed.retired());
    }

    private void past(StoredType owner, List<StoredKey> retired) {
        out.append(extraLines.apply(owner));
        for (StoredKey key : retired) {
            out.append("  retired ").append(LineTokens.key(key)).append('\n');
        }
    }

    private void flag(boolean set, String keyword) {
        if (set) {
            out.append(' ').append(keyword);
        }
    }
}
