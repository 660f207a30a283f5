package dev.tsubu.processor.internal.read;

import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.Retired;
import dev.tsubu.annotations.Subtype;
import dev.tsubu.annotations.UnknownValue;
import dev.tsubu.internal.schema.SealedDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.processor.internal.check.Tag;
import dev.tsubu.processor.internal.model.SealedDef;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads the subtypes of one sealed type, through any sealed types between it and them. */
final class SealedReader {
    private final TypeElement type;
    private final Site site;
    private final Consumer<TypeElement> reached;
    private final Set<TypeElement> visited = new LinkedHashSet<>();
    private final List<SealedDef.Subtype> subtypes = new ArrayList<>();
    private final Set<StoredKey> retired = new LinkedHashSet<>();

    /** Creates a reader that tells {@code reached} of each subtype. */
    SealedReader(TypeElement type, Site site, Consumer<TypeElement> reached) {
        this.type = type;
        this.site = site;
        this.reached = reached;
    }

    /** Returns whether each value of a type is of one of the subtypes that it permits. */
    static boolean isSealed(TypeElement type) {
        return type.getKind() != ElementKind.ENUM
                && type.getModifiers().containsAll(Set.of(Modifier.SEALED, Modifier.ABSTRACT));
    }

    SealedDef read() {
        if (!type.getTypeParameters().isEmpty()) {
            site.problems()
                    .add(type, Tag.BAD_CLASS, "%s cannot be stored. A sealed type must have no type parameters.");
        } else {
            visit(type);
        }
        return new SealedDef(type, List.copyOf(subtypes), List.copyOf(retired));
    }

    private void visit(TypeElement next) {
        if (!visited.add(next)) {
            return;
        }
        if (next.getKind() == ElementKind.ENUM || (next.getKind().isInterface() && !isSealed(next))) {
            site.problems()
                    .add(
                            next,
                            Tag.BAD_SUBTYPE,
                            "%s is a subtype of %s, so it must be a record, a class or a sealed interface.",
                            type);
            return;
        }
        for (TypeMirror permitted : next.getPermittedSubclasses()) {
            if (permitted.getKind() == TypeKind.ERROR) {
                site.problems().add(next, Tag.UNRESOLVED, "%s permits %s, which does not exist.", permitted);
            } else {
                visit((TypeElement) ((DeclaredType) permitted).asElement());
            }
        }
        if (isSealed(next)) {
            Annotations.allowOnly(next, Set.of(Embeddable.class, Retired.class), "a sealed type", site.problems());
            retired.addAll(Annotations.retired(next, site.problems()));
        } else {
            addSubtype(next);
        }
    }

    private void addSubtype(TypeElement subtype) {
        site.requireVisible(subtype, subtype);
        reached.accept(subtype);
        Subtype id = subtype.getAnnotation(Subtype.class);
        boolean unknown = subtype.getAnnotation(UnknownValue.class) != null;
        if (id == null && !unknown) {
            site.problems()
                    .add(
                            subtype,
                            Tag.BAD_SUBTYPE,
                            "%s is a subtype of %s, so it is stored under an id. Give it one with @Subtype.",
                            type);
        } else if (id != null && id.value() < 1) {
            site.problems().add(subtype, Tag.BAD_ID, "%s uses id %d, but ids start at 1.", id.value());
        } else {
            StoredKey key = id == null ? SealedDescriptor.NO_ID : new StoredKey.Id(id.value());
            subtypes.add(new SealedDef.Subtype(subtype, key, unknown));
        }
    }
}
