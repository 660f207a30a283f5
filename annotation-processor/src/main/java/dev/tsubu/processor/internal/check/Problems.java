package dev.tsubu.processor.internal.check;

import dev.tsubu.processor.internal.model.AnnotationSite;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** The mistakes found so far. One in a type that several models embed counts once. */
public final class Problems {
    private record Problem(Element element, @Nullable AnnotationSite annotation, String message) {}

    private final Set<Problem> problems = new LinkedHashSet<>();

    /**
     * Notes a mistake at {@code element}.
     *
     * @param message a format whose first argument is the element's name; an element among the rest is named too
     */
    public void add(Element element, Tag tag, String message, @Nullable Object... details) {
        problems.add(new Problem(element, null, format(element, tag, message, details)));
    }

    /** Notes a mistake in an annotation. The message's first argument is the name of the element that has it. */
    public void add(AnnotationSite at, Tag tag, String message, @Nullable Object... details) {
        problems.add(new Problem(at.element(), at, format(at.element(), tag, message, details)));
    }

    private static String format(Element element, Tag tag, String message, @Nullable Object[] details) {
        Object[] arguments = Stream.concat(Stream.of(element), Stream.of(details))
                .map(detail -> detail instanceof Element named ? name(named) : detail)
                .toArray();
        return "[" + tag.label() + "] " + String.format(Locale.ROOT, message, arguments);
    }

    private static String name(Element element) {
        Element owner = element.getEnclosingElement();
        return (element.getKind().isField() && owner != null ? owner.getSimpleName() + "." : "")
                + element.getSimpleName();
    }

    public void addAll(Problems others) {
        problems.addAll(others.problems);
    }

    public boolean isEmpty() {
        return problems.isEmpty();
    }

    public void report(ProcessingEnvironment environment) {
        for (Problem problem : problems) {
            AnnotationSite annotation = problem.annotation();
            if (annotation == null || !AnnotationLines.report(environment, annotation, problem.message())) {
                environment.getMessager().printMessage(Diagnostic.Kind.ERROR, problem.message(), problem.element());
            }
        }
    }
}
