package dev.tsubu.processor.internal.check;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.tsubu.processor.internal.model.AnnotationSite;
import java.util.List;
import javax.annotation.processing.ProcessingEnvironment;
import javax.tools.Diagnostic;

/** Puts an error on the line of one of a type's annotations. A {@code Messager} cannot, if that annotation is repeated. */
final class AnnotationLines {
    private AnnotationLines() {}

    /** Returns false, and reports nothing, if the annotation is on a field or its line is not to be had. */
    static boolean report(ProcessingEnvironment environment, AnnotationSite at, String message) {
        Trees trees;
        try {
            trees = Trees.instance(environment);
        } catch (IllegalArgumentException | NoClassDefFoundError notPlainJavac) {
            return false;
        }
        TreePath path = trees.getPath(at.element());
        if (path == null || !(path.getLeaf() instanceof ClassTree type)) {
            return false;
        }
        List<? extends AnnotationTree> ofItsKind = type.getModifiers().getAnnotations().stream()
                .filter(annotation -> String.valueOf(
                                trees.getElement(new TreePath(path, annotation.getAnnotationType())))
                        .equals(at.kind().getName()))
                .toList();
        if (at.repeat() >= ofItsKind.size()) {
            return false;
        }
        trees.printMessage(Diagnostic.Kind.ERROR, message, ofItsKind.get(at.repeat()), path.getCompilationUnit());
        return true;
    }
}
