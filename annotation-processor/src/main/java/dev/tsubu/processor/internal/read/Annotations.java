package dev.tsubu.processor.internal.read;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Retired;
import dev.tsubu.annotations.Unique;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.processor.internal.check.Problems;
import dev.tsubu.processor.internal.check.Tag;
import java.lang.annotation.Annotation;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** Reads the annotations that columns and enum constants have in common. */
final class Annotations {
    private static final String OURS = Column.class.getPackageName() + ".";

    private Annotations() {}

    static Stream<String> namesOn(AnnotatedConstruct annotated) {
        return annotated.getAnnotationMirrors().stream().map(Annotations::name);
    }

    private static String name(AnnotationMirror mirror) {
        return ((TypeElement) mirror.getAnnotationType().asElement())
                .getQualifiedName()
                .toString();
    }

    /** Returns the value of a member if the user wrote one. */
    static Optional<Object> written(Element element, Class<? extends Annotation> annotation, String member) {
        return element.getAnnotationMirrors().stream()
                .filter(mirror -> name(mirror).equals(annotation.getName()))
                .flatMap(mirror -> mirror.getElementValues().entrySet().stream())
                .filter(entry -> entry.getKey().getSimpleName().contentEquals(member))
                .findFirst()
                .map(entry -> entry.getValue().getValue());
    }

    /** Reports each of Tsubu's annotations on {@code element} that is not allowed on {@code what} it is. */
    static void allowOnly(Element element, Set<Class<?>> allowed, String what, Problems problems) {
        namesOn(element)
                .filter(name -> name.startsWith(OURS))
                // The compiler puts repeated annotations in one that is named so.
                .map(name -> name.replaceFirst("\\.List$", ""))
                .filter(name ->
                        allowed.stream().noneMatch(type -> type.getName().equals(name)))
                .forEach(name -> problems.add(
                        element,
                        Tag.MISPLACED_ANNOTATION,
                        "%s is %s, where @%s has no effect. %s",
                        what,
                        name.substring(OURS.length()),
                        remedy(name, what)));
    }

    private static String remedy(String annotation, String what) {
        boolean index = annotation.equals(Index.class.getName()) || annotation.equals(Unique.class.getName());
        return index && what.endsWith("embedded type")
                ? "Put it on the model, with columns such as \"place.city\"."
                : "Remove it.";
    }

    static String columnName(Element field, String otherwise) {
        Column column = field.getAnnotation(Column.class);
        return column == null || column.name().isEmpty() ? otherwise : column.name();
    }

    static StoredKey storedKey(Element field, String name, Problems problems) {
        Column column = field.getAnnotation(Column.class);
        if (column != null && column.rename() > 0) {
            return new StoredKey.Id(column.rename());
        }
        if (column != null && written(field, Column.class, "rename").isPresent()) {
            problems.add(field, Tag.BAD_ID, "%s uses id %d, but ids start at 1.", column.rename());
        }
        return new StoredKey.Name(name);
    }

    static List<StoredKey> retired(TypeElement type, Problems problems) {
        Retired retired = type.getAnnotation(Retired.class);
        if (retired == null) {
            return List.of();
        }
        Arrays.stream(retired.value())
                .filter(id -> id < 1)
                .forEach(id -> problems.add(type, Tag.BAD_ID, "%s retires id %d, but ids start at 1.", id));
        return Stream.<StoredKey>concat(
                        Arrays.stream(retired.value()).mapToObj(StoredKey.Id::new),
                        Arrays.stream(retired.names()).map(StoredKey.Name::new))
                .distinct()
                .toList();
    }
}
