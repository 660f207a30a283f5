package dev.tsubu.processor.internal.read;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;

/** Tells whether a field, or a type inside its type, is declared to hold null. Any library's annotations count. */
final class Nullness {
    private static final Set<String> NULLABLE = Set.of("Nullable", "CheckForNull");
    private static final Set<String> NON_NULL = Set.of("NonNull", "Nonnull", "NotNull");

    enum Declared {
        NULLABLE,
        NON_NULL,
        UNSPECIFIED
    }

    private final CompiledTypeAnnotations compiled;

    Nullness(CompiledTypeAnnotations compiled) {
        this.compiled = compiled;
    }

    /** Returns the nullness of {@code type}, which stands at a class file's type {@code path} in the field's type. */
    Declared of(VariableElement field, TypeMirror type, String path) {
        Stream<String> onType = Stream.concat(Annotations.namesOn(type), compiled.at(field, path).stream());
        // The field's own type too: in a subclass, `type` is what replaced an annotated type variable.
        Stream<String> onField = path.isEmpty()
                ? Stream.concat(Annotations.namesOn(field), Annotations.namesOn(field.asType()))
                : Stream.empty();
        List<String> names = Stream.concat(onType, onField)
                // A validation constraint may apply only to some groups, and says nothing of stored rows.
                .filter(name -> !name.contains(".validation."))
                .map(name -> name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1))
                .toList();
        if (names.stream().anyMatch(NULLABLE::contains)) {
            return Declared.NULLABLE;
        }
        return names.stream().anyMatch(NON_NULL::contains) || isNullMarked(field)
                ? Declared.NON_NULL
                : Declared.UNSPECIFIED;
    }

    private static boolean isNullMarked(Element field) {
        for (Element scope = field; scope != null; scope = scope.getEnclosingElement()) {
            List<String> names = Annotations.namesOn(scope).toList();
            boolean marked = names.contains("org.jspecify.annotations.NullMarked");
            if (marked != names.contains("org.jspecify.annotations.NullUnmarked")) {
                return marked;
            }
        }
        return false;
    }
}
