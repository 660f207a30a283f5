package dev.tsubu.processor.internal.read;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Version;
import dev.tsubu.processor.internal.check.Problems;
import dev.tsubu.processor.internal.check.Tag;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/**
 * Reports another mapper's {@code @Transient} and {@code @Version}. Ignoring one would store a secret or lose updates,
 * and obeying it would change rows that are stored already, so the user has to say. {@code @Column} says "as it is".
 */
final class ForeignAnnotations {
    private ForeignAnnotations() {}

    /** Checks a stored field; only one of a {@code row} can be a version. */
    static void check(VariableElement field, boolean row, Problems problems) {
        if (field.getAnnotation(Column.class) != null || field.getAnnotation(Version.class) != null) {
            return;
        }
        boolean inRecord = Site.owner(field).getKind() == ElementKind.RECORD;
        find(field, "Transient")
                .ifPresent(name -> problems.add(
                        field,
                        Tag.FOREIGN_ANNOTATION,
                        "%s has @%s, which Tsubu does not obey. To leave it out, %s. To store it, add @Column.",
                        name,
                        inRecord ? "make it a method instead of a component" : "declare it transient"));
        find(field, "Version")
                .filter(name -> row)
                .ifPresent(name -> problems.add(
                        field,
                        Tag.FOREIGN_ANNOTATION,
                        "%s has @%s, which Tsubu does not obey. To have versions checked, add @%s. To store it as a"
                                + " plain column, add @Column.",
                        name,
                        Version.class.getName()));
    }

    /** Looks at the getter too, where JPA's property access has its annotations. */
    private static Optional<String> find(VariableElement field, String simpleName) {
        String name = field.getSimpleName().toString();
        Stream<? extends Element> getters = ElementFilter.methodsIn(
                        Site.owner(field).getEnclosedElements())
                .stream()
                .filter(method -> method.getParameters().isEmpty())
                .filter(method -> Stream.of("get" + name, "is" + name)
                        .anyMatch(method.getSimpleName().toString()::equalsIgnoreCase));
        return Stream.concat(Stream.of(field), getters)
                .flatMap(Annotations::namesOn)
                // That of java.beans hides a property from XML and JSON, and says nothing of storage.
                .filter(found -> found.endsWith("." + simpleName) && !found.startsWith("java.beans."))
                .findFirst();
    }
}
