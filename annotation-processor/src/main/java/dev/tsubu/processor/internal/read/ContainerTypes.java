package dev.tsubu.processor.internal.read;

import dev.tsubu.processor.internal.model.Container;
import java.util.Arrays;
import java.util.Optional;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;

/** Recognises the JDK's collections and maps. */
final class ContainerTypes {
    private ContainerTypes() {}

    /** Returns the container that a type names, if it names one and has its type arguments. */
    static Optional<Container> of(TypeMirror type) {
        if (!(type instanceof DeclaredType declared)
                || declared.getTypeArguments().isEmpty()) {
            return Optional.empty();
        }
        String name = ((TypeElement) declared.asElement()).getQualifiedName().toString();
        return Arrays.stream(Container.values())
                .filter(container -> container.declared().getName().equals(name))
                .findFirst();
    }
}
