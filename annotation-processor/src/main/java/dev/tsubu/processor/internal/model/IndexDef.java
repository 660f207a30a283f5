package dev.tsubu.processor.internal.model;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A unique or an ordered index.
 *
 * @param orderBy null to sort by key
 */
public record IndexDef(
        AnnotationSite site,
        boolean unique,
        boolean ignoreCase,
        List<PathDef> columns,
        @Nullable PathDef orderBy,
        String finder) {

    /** Returns the columns that it matches, and then the one that sorts it. */
    public List<PathDef> paths() {
        return Stream.concat(columns.stream(), Stream.ofNullable(orderBy)).toList();
    }
}
