package dev.tsubu.internal.schema;

import dev.tsubu.internal.schema.ColumnDescriptor.Nullness;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds one model from the lines that {@link DescriptorPrinter} writes, and names the line of any mistake. */
public final class DescriptorParser {
    private static final int MAX_TYPE_DEPTH = 256;
    private static final Map<String, StoredType> SCALARS = scalars();

    /** The model's row, an embedded type, an enum or a sealed type, as read so far. */
    private static final class Section {
        final boolean ignoreNull;
        final boolean isClass;
        final StoredType type;
        final List<ColumnDescriptor> columns = new ArrayList<>();
        final List<EnumDescriptor.Constant> constants = new ArrayList<>();
        final List<SealedDescriptor.Subtype> subtypes = new ArrayList<>();
        final List<StoredKey> retired = new ArrayList<>();
        // As text: the first call of a record's hashCode costs tens of milliseconds at start-up.
        final Set<String> keys = new HashSet<>();
        final Set<String> columnKeys = new HashSet<>();

        /** Starts a section, and reads the flags that end the first line of a struct. */
        Section(StoredType type, LineTokens line) {
            this.type = type;
            this.ignoreNull = type instanceof StoredType.StructRef && line.take("ignore-null");
            this.isClass = type instanceof StoredType.StructRef && line.take("class");
        }

        StructDescriptor toStruct() {
            return new StructDescriptor(ignoreNull, isClass, List.copyOf(columns), List.copyOf(retired));
        }
    }

    /** A mention of something that a later line may declare. */
    private record Reference(LineTokens line, String kind, String name, Set<String> declared) {}

    private final LineTokens modelLine;
    private final String name;
    private final boolean stripKeys;
    private final boolean versioned;
    private final Section row;
    private final List<IndexDescriptor> indexes = new ArrayList<>();
    private final List<LineTokens> indexLines = new ArrayList<>();
    private final Map<String, Section> structs = new HashMap<>();
    private final Map<String, Section> enums = new HashMap<>();
    private final Map<String, Section> sealedTypes = new HashMap<>();
    private final List<Reference> references = new ArrayList<>();
    private Section section;
    private @Nullable Duration ttl;
    private @Nullable StoredKey expiresAt;

    public DescriptorParser(LineTokens modelLine) {
        if (!modelLine.take("model")) {
            throw modelLine.expected("'model'");
        }
        this.modelLine = modelLine;
        name = modelLine.next("a model name");
        stripKeys = modelLine.take("strip-keys");
        versioned = modelLine.take("versioned");
        row = new Section(ModelDescriptor.ROW, modelLine);
        section = row;
        modelLine.expectEnd();
    }

    public void read(LineTokens line) {
        if (line.take("embedded")) {
            String typeName = line.next("a type name");
            open(structs, typeName, new StoredType.StructRef(typeName), line);
        } else if (line.take("enum")) {
            String typeName = line.next("a type name");
            open(enums, typeName, new StoredType.EnumRef(typeName), line);
        } else if (line.take("sealed")) {
            String typeName = line.next("a type name");
            open(sealedTypes, typeName, new StoredType.SealedRef(typeName), line);
        } else if (line.take("retired")) {
            section.retired.add(line.nextKey());
        } else if (section.type instanceof StoredType.EnumRef) {
            constant(line);
        } else if (section.type instanceof StoredType.SealedRef) {
            subtype(line);
        } else if (line.take("column")) {
            column(line);
        } else if (section == row) {
            modelOption(line);
        } else {
            throw line.expected("'column' or 'retired'");
        }
        line.expectEnd();
    }

    /** Returns the type that the next line belongs to. */
    public StoredType currentType() {
        return section.type;
    }

    public ModelDescriptor finish() {
        for (Reference reference : references) {
            if (!reference.declared().contains(reference.name())) {
                throw reference.line().mistake("the model has no " + reference.kind() + " " + reference.name());
            }
        }
        if (row.columns.isEmpty()) {
            throw modelLine.mistake("the model has no columns");
        }
        Map<String, StructDescriptor> allStructs = new HashMap<>();
        for (Map.Entry<String, Section> entry : structs.entrySet()) {
            allStructs.put(entry.getKey(), entry.getValue().toStruct());
        }
        Map<String, EnumDescriptor> allEnums = new HashMap<>();
        for (Map.Entry<String, Section> entry : enums.entrySet()) {
            Section read = entry.getValue();
            allEnums.put(entry.getKey(), new EnumDescriptor(List.copyOf(read.constants), List.copyOf(read.retired)));
        }
        Map<String, SealedDescriptor> allSealed = new HashMap<>();
        for (Map.Entry<String, Section> entry : sealedTypes.entrySet()) {
            Section read = entry.getValue();
            allSealed.put(entry.getKey(), new SealedDescriptor(List.copyOf(read.subtypes), List.copyOf(read.retired)));
        }
        ModelDescriptor model = new ModelDescriptor(
                name,
                stripKeys,
                versioned,
                ttl,
                expiresAt,
                row.toStruct(),
                List.copyOf(indexes),
                Map.copyOf(allStructs),
                Map.copyOf(allEnums),
                Map.copyOf(allSealed));
        checkPaths(model);
        return model;
    }

    private void open(Map<String, Section> sections, String typeName, StoredType type, LineTokens line) {
        section = new Section(type, line);
        if (sections.put(typeName, section) != null) {
            throw line.mistake("the model already has a type " + LineTokens.name(typeName));
        }
    }

    private void modelOption(LineTokens line) {
        if (line.take("ttl")) {
            try {
                ttl = Duration.parse(line.next("a duration"));
            } catch (DateTimeParseException e) {
                throw line.mistake("the ttl is not an ISO-8601 duration such as PT30M");
            }
        } else if (line.take("expires-at")) {
            expiresAt = columnReference(line);
        } else if (line.take("unique")) {
            index(line, true);
        } else if (line.take("index")) {
            index(line, false);
        } else {
            throw line.expected("'column', 'ttl', 'expires-at', 'unique', 'index' or 'retired'");
        }
    }

    private void index(LineTokens line, boolean unique) {
        List<ColumnPath> columns = new ArrayList<>();
        if (unique || !line.take('*')) {
            do {
                columns.add(path(line));
            } while (line.take(','));
        }
        boolean ignoreCase = line.take("ignore-case");
        ColumnPath orderBy = line.take("order-by") ? path(line) : null;
        String finder = line.take("finder") ? line.next("a finder's name") : null;
        indexes.add(new IndexDescriptor(List.copyOf(columns), unique, ignoreCase, orderBy, finder));
        indexLines.add(line);
    }

    private static ColumnPath path(LineTokens line) {
        List<StoredKey> keys = new ArrayList<>();
        do {
            keys.add(line.nextKey());
        } while (line.take('/'));
        return new ColumnPath(List.copyOf(keys));
    }

    private void checkPaths(ModelDescriptor model) {
        for (int i = 0; i < indexes.size(); i++) {
            for (ColumnPath path : indexes.get(i).paths()) {
                if (IndexedColumn.at(model, path).isEmpty()) {
                    throw indexLines.get(i).mistake("the model has no column " + DescriptorPrinter.path(path));
                }
            }
        }
    }

    private StoredKey columnReference(LineTokens line) {
        StoredKey key = line.nextKey();
        references.add(new Reference(line, "column", LineTokens.key(key), row.columnKeys));
        return key;
    }

    private void constant(LineTokens line) {
        if (!line.take("constant")) {
            throw line.expected("'constant' or 'retired'");
        }
        String constantName = line.next("a constant's name");
        StoredKey key = storedKey(line, constantName);
        section.constants.add(new EnumDescriptor.Constant(constantName, key, line.take("unknown")));
    }

    private void subtype(LineTokens line) {
        if (!line.take("subtype")) {
            throw line.expected("'subtype' or 'retired'");
        }
        String subtypeName = line.next("a subtype's name");
        StoredKey key = storedKey(line, subtypeName);
        if (!(key instanceof StoredKey.Id)) {
            throw line.expected("an id");
        }
        if (!line.take("embedded")) {
            throw line.expected("'embedded'");
        }
        StoredType.StructRef struct = new StoredType.StructRef(typeReference(line, "embedded type", structs));
        section.subtypes.add(new SealedDescriptor.Subtype(subtypeName, key, struct, line.take("unknown")));
    }

    private void column(LineTokens line) {
        String columnName = line.next("a column name");
        StoredKey storedKey = storedKey(line, columnName);
        section.columnKeys.add(LineTokens.key(storedKey));
        StoredType type = type(line, 0);
        Nullness nullness = nullness(line);
        boolean key = line.take("key");
        String defaultValue = line.take("default") ? line.next("a default value") : null;
        section.columns.add(new ColumnDescriptor(columnName, storedKey, type, key, nullness, defaultValue));
    }

    /** Reads the id or stored name that follows a member's name, and checks that the current type has it once. */
    public StoredKey storedKey(LineTokens line, String memberName) {
        StoredKey key = line.take('#')
                ? line.restOfId()
                : new StoredKey.Name(line.take("as") ? line.next("a stored name") : memberName);
        if (!section.keys.add(LineTokens.key(key))) {
            throw line.mistake(LineTokens.key(key) + " is already in use on an earlier line");
        }
        return key;
    }

    private static Nullness nullness(LineTokens line) {
        for (Nullness nullness : Nullness.values()) {
            if (line.take(DescriptorPrinter.keyword(nullness))) {
                return nullness;
            }
        }
        throw line.expected("'nullable', 'primitive' or 'required'");
    }

    private StoredType type(LineTokens line, int depth) {
        if (depth > MAX_TYPE_DEPTH) {
            throw line.mistake("a type is nested more than " + MAX_TYPE_DEPTH + " deep");
        }
        String word = line.next("a type");
        return switch (word) {
            case "list" -> new StoredType.ListOf(typeAfter('<', line, depth), nullableElement(line));
            case "set" -> new StoredType.SetOf(typeAfter('<', line, depth), nullableElement(line));
            case "map" ->
                new StoredType.MapOf(typeAfter('<', line, depth), typeAfter(',', line, depth), nullableElement(line));
            case "enum" -> new StoredType.EnumRef(typeReference(line, "enum", enums));
            case "embedded" -> new StoredType.StructRef(typeReference(line, "embedded type", structs));
            case "sealed" -> new StoredType.SealedRef(typeReference(line, "sealed type", sealedTypes));
            default -> {
                StoredType scalar = SCALARS.get(word);
                if (scalar == null) {
                    throw line.mistake(LineTokens.quoted(word) + " is not a type");
                }
                yield scalar;
            }
        };
    }

    private StoredType typeAfter(char mark, LineTokens line, int depth) {
        line.expect(mark);
        return type(line, depth + 1);
    }

    private static boolean nullableElement(LineTokens line) {
        boolean nullable = line.take('?');
        line.expect('>');
        return nullable;
    }

    private String typeReference(LineTokens line, String kind, Map<String, Section> declared) {
        String typeName = line.next("a type name");
        references.add(new Reference(line, kind, typeName, declared.keySet()));
        return typeName;
    }

    private static Map<String, StoredType> scalars() {
        Map<String, StoredType> scalars = new HashMap<>();
        for (StoredType.Scalar scalar : StoredType.Scalar.values()) {
            scalars.put(DescriptorPrinter.keyword(scalar), scalar);
        }
        return scalars;
    }
}
