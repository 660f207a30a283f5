package dev.tsubu.processor.internal.read;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.TypePath;

/**
 * The type annotations on the fields of a class that is compiled already.
 *
 * <p>Before JDK 22, javac hides these from processors. A {@code @Nullable} column of a type from a library, or of one
 * that an incremental build did not recompile, would then turn into a required one.
 */
final class CompiledTypeAnnotations {
    private static final int FIRST_JDK_THAT_SHOWS_THEM = 22;

    private record Place(String field, String path) {}

    private final ProcessingEnvironment environment;
    private final Set<String> sources;
    private final Map<TypeElement, Map<Place, List<String>>> byClass = new HashMap<>();

    /** Creates a reader that leaves alone the top-level types in {@code sources}, whose class files would be stale. */
    CompiledTypeAnnotations(ProcessingEnvironment environment, Set<String> sources) {
        this.environment = environment;
        this.sources = sources;
    }

    /** Returns the names of the annotations at a type path, such as {@code 0;[}, in a field's type. */
    List<String> at(VariableElement field, String path) {
        if (Runtime.version().feature() >= FIRST_JDK_THAT_SHOWS_THEM
                || !(field.getEnclosingElement() instanceof TypeElement owner)
                || !Site.allAround(owner, type -> !sources.contains(type.toString()))) {
            return List.of();
        }
        return byClass.computeIfAbsent(owner, this::read)
                .getOrDefault(new Place(field.getSimpleName().toString(), path), List.of());
    }

    private Map<Place, List<String>> read(TypeElement type) {
        Elements elements = environment.getElementUtils();
        String file = elements.getBinaryName(type).toString().replace('.', '/') + ".class";
        ModuleElement module = elements.getModuleOf(type);
        String inModule = module == null || module.isUnnamed() ? "" : module.getQualifiedName() + "/";
        List<StandardLocation> locations = inModule.isEmpty()
                ? List.of(StandardLocation.CLASS_PATH)
                : List.of(
                        StandardLocation.PATCH_MODULE_PATH,
                        StandardLocation.MODULE_PATH,
                        StandardLocation.CLASS_OUTPUT);
        for (StandardLocation location : locations) {
            try (InputStream in = environment
                    .getFiler()
                    .getResource(location, location.isOutputLocation() ? "" : inModule, file)
                    .openInputStream()) {
                return parse(new ClassReader(in));
            } catch (IOException | IllegalArgumentException notThere) {
                // Try the next. A type that is nowhere came from the source path, with its annotations.
            }
        }
        return Map.of();
    }

    private static Map<Place, List<String>> parse(ClassReader reader) {
        Map<Place, List<String>> found = new HashMap<>();
        ClassVisitor fields = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public FieldVisitor visitField(int access, String field, String type, String signature, Object constant) {
                return new FieldVisitor(Opcodes.ASM9) {
                    @Override
                    public @Nullable AnnotationVisitor visitTypeAnnotation(
                            int reference, @Nullable TypePath path, String annotation, boolean visible) {
                        found.computeIfAbsent(
                                        new Place(field, path == null ? "" : path.toString()),
                                        place -> new ArrayList<>())
                                .add(Type.getType(annotation).getClassName());
                        return null;
                    }
                };
            }
        };
        reader.accept(fields, ClassReader.SKIP_CODE);
        return found;
    }
}
