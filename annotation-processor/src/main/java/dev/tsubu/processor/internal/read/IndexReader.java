package dev.tsubu.processor.internal.read;

import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Unique;
import dev.tsubu.processor.internal.check.Problems;
import dev.tsubu.processor.internal.check.Tag;
import dev.tsubu.processor.internal.model.AnnotationSite;
import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.IndexDef;
import dev.tsubu.processor.internal.model.PathDef;
import dev.tsubu.processor.internal.model.StructDef;
import dev.tsubu.processor.internal.model.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Reads the indexes on a model's fields and on the model itself. It leaves out those that name no column. */
final class IndexReader {
    private final StructDef row;
    private final List<StructDef> structs;
    private final Site site;
    private final Problems problems;
    private final List<IndexDef> indexes = new ArrayList<>();

    IndexReader(StructDef row, List<StructDef> structs, Site site) {
        this.row = row;
        this.structs = structs;
        this.site = site;
        this.problems = site.problems();
    }

    List<IndexDef> read() {
        for (ColumnDef column : row.columns()) {
            if (column.role() != ColumnDef.Role.VERSION) {
                readAt(column.field(), column);
            }
        }
        readAt(row.type(), null);
        return List.copyOf(indexes);
    }

    private void readAt(Element element, @Nullable ColumnDef own) {
        Unique[] uniques = element.getAnnotationsByType(Unique.class);
        for (int i = 0; i < uniques.length; i++) {
            read(uniques[i], new AnnotationSite(element, Unique.class, i), own);
        }
        Index[] ordered = element.getAnnotationsByType(Index.class);
        for (int i = 0; i < ordered.length; i++) {
            read(ordered[i], new AnnotationSite(element, Index.class, i), own);
        }
    }

    private void read(Unique unique, AnnotationSite at, @Nullable ColumnDef own) {
        columns(at, own, unique.columns())
                .ifPresent(columns -> indexes.add(new IndexDef(
                        at, true, unique.ignoreCase(), columns, null, finder(at, unique.finder(), columns, null))));
    }

    private void read(Index index, AnnotationSite at, @Nullable ColumnDef own) {
        Optional<List<PathDef>> columns = columns(at, own, index.columns());
        PathDef order = index.orderBy().isEmpty() ? null : path(at, index.orderBy(), Tag.BAD_ORDER_BY, "is ordered by");
        if (columns.isPresent() && (order != null || index.orderBy().isEmpty())) {
            indexes.add(new IndexDef(
                    at, false, false, columns.get(), order, finder(at, index.finder(), columns.get(), order)));
        }
    }

    private Optional<List<PathDef>> columns(AnnotationSite at, @Nullable ColumnDef own, String[] names) {
        if (own != null && names.length > 0) {
            problems.add(
                    at,
                    Tag.BAD_INDEX,
                    "%s has an index with columns, but an index on a field matches that field. Move the annotation to %s,"
                            + " and list all of its columns there.",
                    row.type());
            return Optional.empty();
        }
        if (own != null) {
            return Optional.of(List.of(new PathDef(List.of(own))));
        }
        List<PathDef> paths = new ArrayList<>();
        for (String name : names) {
            PathDef path = path(at, name, Tag.BAD_INDEX, "has an index on");
            if (path != null) {
                paths.add(path);
            }
        }
        return paths.size() == names.length ? Optional.of(List.copyOf(paths)) : Optional.empty();
    }

    /** Follows a name such as {@code place.city}, or reports where it leads nowhere and returns null. */
    private @Nullable PathDef path(AnnotationSite at, String text, Tag tag, String verb) {
        List<ColumnDef> steps = new ArrayList<>();
        StructDef struct = row;
        String rest = text;
        // A column's own name may hold a dot.
        while (struct.column(rest).isEmpty()) {
            String[] parts = rest.split("\\.", 2);
            ColumnDef step = struct.column(parts[0]).orElse(null);
            if (step == null) {
                problems.add(
                        at,
                        tag,
                        "%s %s '%s', but %s has no column '%s'. Use one of: %s.",
                        verb,
                        text,
                        struct.type(),
                        parts[0],
                        fieldNames(struct));
                return null;
            }
            ValueType type = PathDef.elementOf(step).type().stored();
            if (!(type instanceof ValueType.Embedded embedded)) {
                if (type.isValid()) {
                    problems.add(
                            at,
                            tag,
                            "%s %s '%s', but %s is not of an embedded type, so an index cannot reach into it. Give the"
                                    + " value a column of its own.",
                            verb,
                            text,
                            step.field());
                }
                return null;
            }
            steps.add(step);
            struct = structs.stream()
                    .filter(known -> known.type().equals(embedded.type()))
                    .findFirst()
                    .orElseThrow();
            rest = parts[1];
        }
        steps.add(struct.column(rest).orElseThrow());
        return new PathDef(List.copyOf(steps));
    }

    private static String fieldNames(StructDef struct) {
        return struct.columns().stream()
                .filter(column -> column.role() != ColumnDef.Role.VERSION)
                .map(ColumnDef::fieldName)
                .collect(Collectors.joining(", "));
    }

    private String finder(AnnotationSite at, String given, List<PathDef> columns, @Nullable PathDef order) {
        if (given.isEmpty()) {
            return columns.isEmpty()
                    ? "orderedBy" + (order == null ? "Key" : order.capitalized())
                    : columns.stream().map(PathDef::capitalized).collect(Collectors.joining("And", "findBy", ""));
        }
        if (!SourceVersion.isIdentifier(given) || SourceVersion.isKeyword(given) || given.equals("yield")) {
            problems.add(
                    at, Tag.BAD_FINDER, "%s has the finder '%s', which no Java method can be named. Rename it.", given);
        } else if (isMethodOfEveryTable(given)) {
            problems.add(
                    at,
                    Tag.BAD_FINDER,
                    "%s has the finder '%s', but every table has a method of that name. Rename it.",
                    given);
        }
        return given;
    }

    private boolean isMethodOfEveryTable(String name) {
        TypeElement table = site.elements().getTypeElement("dev.tsubu.Table");
        return Set.of("open", "builder").contains(name)
                || (table != null
                        && ElementFilter.methodsIn(site.elements().getAllMembers(table)).stream()
                                .anyMatch(method -> method.getSimpleName().contentEquals(name)));
    }
}
