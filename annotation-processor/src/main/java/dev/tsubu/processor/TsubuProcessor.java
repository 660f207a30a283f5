package dev.tsubu.processor;

import dev.tsubu.annotations.Model;
import dev.tsubu.processor.internal.check.ModelRules;
import dev.tsubu.processor.internal.check.Problems;
import dev.tsubu.processor.internal.check.Tag;
import dev.tsubu.processor.internal.emit.TableSource;
import dev.tsubu.processor.internal.model.ModelDef;
import dev.tsubu.processor.internal.read.ModelReader;
import java.io.IOException;
import java.io.Writer;
import java.lang.annotation.AnnotationTypeMismatchException;
import java.lang.annotation.IncompleteAnnotationException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/**
 * Generates {@code XTable} for each {@link Model} {@code X}, and reports the mistakes in its schema as compile errors.
 *
 * <p>A model that has a mistake is tried again in each round, and reported only in the last: another processor may yet
 * generate the type, or the accessor, that it lacks.
 */
public final class TsubuProcessor extends AbstractProcessor {
    /** An element does not outlive its round, so a waiting model is kept by name. */
    private record Waiting(String module, String type) {}

    private final Set<Waiting> waiting = new LinkedHashSet<>();
    private final Set<String> sources = new HashSet<>();

    /** Creates the processor; the compiler calls this. */
    public TsubuProcessor() {}

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        // The processor reads these scopes too, and -Xlint:processing warns of an annotation that none claims.
        return Set.of(
                "dev.tsubu.annotations.*",
                "org.jspecify.annotations.NullMarked",
                "org.jspecify.annotations.NullUnmarked");
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations") // Unclaimed, they would be a warning under -Xlint:processing.
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        for (TypeElement root : ElementFilter.typesIn(round.getRootElements())) {
            sources.add(root.getQualifiedName().toString());
        }
        Set<Waiting> earlier = Set.copyOf(waiting);
        for (TypeElement type : ElementFilter.typesIn(round.getElementsAnnotatedWith(Model.class))) {
            ModuleElement module = processingEnv.getElementUtils().getModuleOf(type);
            waiting.add(new Waiting(
                    module == null ? "" : module.getQualifiedName().toString(),
                    type.getQualifiedName().toString()));
        }
        Problems problems = new Problems();
        waiting.removeIf(model -> generate(find(model), !earlier.contains(model), problems));
        if (round.processingOver()) {
            problems.report(processingEnv);
        }
        return true;
    }

    private TypeElement find(Waiting model) {
        Elements elements = processingEnv.getElementUtils();
        ModuleElement module = elements.getModuleElement(model.module());
        return module == null ? elements.getTypeElement(model.type()) : elements.getTypeElement(module, model.type());
    }

    /** Returns whether the table was written. */
    private boolean generate(TypeElement type, boolean firstRound, Problems all) {
        Problems problems = new Problems();
        try {
            ModelDef model = new ModelReader(processingEnv, type, sources, problems).read();
            ModelRules.check(model, problems);
            // What Lombok adds and removes shows only in the next round, whichever processor runs first.
            if (problems.isEmpty() && !(firstRound && model.usesLombok())) {
                write(new TableSource(model), type);
                return true;
            }
        } catch (AnnotationTypeMismatchException | IncompleteAnnotationException e) {
            problems.add(
                    type, Tag.UNRESOLVED, "%s reaches an annotation whose value does not compile. Fix that first.");
        } catch (IOException e) {
            problems.add(
                    type,
                    Tag.TABLE_NOT_WRITTEN,
                    "The table of %s cannot be generated: %s. If a class of yours has its name, rename that class.",
                    e.getMessage());
        }
        all.addAll(problems);
        return false;
    }

    private void write(TableSource source, TypeElement model) throws IOException {
        Elements elements = processingEnv.getElementUtils();
        PackageElement home = elements.getPackageOf(model);
        String prefix = home.isUnnamed() ? "" : home.getQualifiedName() + ".";
        String text = source.text(name -> elements.getTypeElement(prefix + name) != null);
        try (Writer out = processingEnv
                .getFiler()
                .createSourceFile(source.qualifiedName(), model)
                .openWriter()) {
            out.write(text);
        }
    }
}
