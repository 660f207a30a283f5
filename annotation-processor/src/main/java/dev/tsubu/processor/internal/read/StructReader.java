package dev.tsubu.processor.internal.read;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Convert;
import dev.tsubu.annotations.Default;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.ExpiresAt;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Retired;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Subtype;
import dev.tsubu.annotations.Ttl;
import dev.tsubu.annotations.Unique;
import dev.tsubu.annotations.UnknownValue;
import dev.tsubu.annotations.Version;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.processor.internal.check.Problems;
import dev.tsubu.processor.internal.check.Tag;
import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.ColumnDef.Role;
import dev.tsubu.processor.internal.model.StructDef;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/** Reads the columns of a model or of an embedded type. */
final class StructReader {
    private static final StoredKey VERSION_ID = new StoredKey.Id(-1);
    private static final Set<Class<?>> ON_EMBEDDED_TYPE =
            Set.of(Embeddable.class, IgnoreNull.class, Retired.class, Subtype.class, UnknownValue.class);
    private static final Set<Class<?>> ON_EMBEDDED_COLUMN = Set.of(Column.class, Convert.class, Default.class);
    private static final Set<Class<?>> ON_COLUMN =
            Set.of(Column.class, Convert.class, Default.class, Key.class, ExpiresAt.class, Unique.class, Index.class);
    private static final Set<Class<?>> ON_KEY =
            Set.of(Column.class, Convert.class, Default.class, Key.class, Unique.class, Index.class);
    private static final List<Class<? extends Annotation>> NOT_INHERITED =
            List.of(IgnoreNull.class, Retired.class, StripKeys.class, Ttl.class, Index.class, Unique.class);

    private final Site site;
    private final Problems problems;
    private final Nullness nullness;
    private final Consumer<TypeElement> reached;

    StructReader(Site site, Nullness nullness, Consumer<TypeElement> reached) {
        this.site = site;
        this.problems = site.problems();
        this.nullness = nullness;
        this.reached = reached;
    }

    /** Reads a type as a {@code row}, or else as embedded, where what a model says of keys and the like is idle. */
    StructDef read(TypeElement type, boolean row) {
        boolean model = type.getAnnotation(Model.class) != null;
        if (!model) {
            Annotations.allowOnly(type, ON_EMBEDDED_TYPE, "an embedded type", problems);
        }
        List<TypeElement> lineage = lineage(type);
        lineage.subList(0, lineage.size() - 1).forEach(parent -> checkSuperclass(parent, type));
        List<VariableElement> fields = fields(lineage);
        Members members = new Members(type, site);
        if (!Site.isPlainClass(type)) {
            problems.add(
                    type,
                    Tag.BAD_CLASS,
                    "%s cannot be stored. It must be a record or a concrete class, top-level or static, with no type"
                            + " parameters.");
        }
        List<ColumnDef> columns = new ArrayList<>();
        for (VariableElement field : fields) {
            checkPlacement(field, model);
            ForeignAnnotations.check(field, row, problems);
            columns.add(column(field, row, members));
        }
        return new StructDef(
                type,
                List.copyOf(lineage),
                type.getAnnotation(IgnoreNull.class) != null,
                List.copyOf(columns),
                members.creation(fields),
                Annotations.retired(type, problems),
                Stream.<Element>concat(lineage.stream(), fields.stream())
                        .flatMap(Annotations::namesOn)
                        .anyMatch(name -> name.startsWith("lombok.")));
    }

    /** Returns a type's superclasses, from the top down, and then itself. */
    private List<TypeElement> lineage(TypeElement type) {
        List<TypeElement> lineage = new ArrayList<>();
        if (type.getSuperclass().getKind() == TypeKind.ERROR) {
            problems.add(type, Tag.UNRESOLVED, "%s extends %s, which does not exist.", type.getSuperclass());
        } else if (type.getSuperclass() instanceof DeclaredType parent) {
            lineage.addAll(lineage((TypeElement) parent.asElement()));
        }
        lineage.add(type);
        return lineage;
    }

    /** Only fields are inherited, so what a superclass says of itself is idle unless it is stored too. */
    private void checkSuperclass(TypeElement parent, TypeElement child) {
        if (parent.getAnnotation(Model.class) != null || parent.getAnnotation(Embeddable.class) != null) {
            return;
        }
        for (Class<? extends Annotation> annotation : NOT_INHERITED) {
            if (parent.getAnnotationsByType(annotation).length > 0) {
                problems.add(
                        child,
                        Tag.MISPLACED_ANNOTATION,
                        "%s does not inherit @%s from %s, where it has no effect. Move it to the subclass.",
                        annotation.getSimpleName(),
                        parent);
            }
        }
    }

    private List<VariableElement> fields(List<TypeElement> lineage) {
        List<VariableElement> fields = new ArrayList<>();
        for (TypeElement owner : lineage) {
            for (VariableElement field : ElementFilter.fieldsIn(owner.getEnclosedElements())) {
                Set<Modifier> modifiers = field.getModifiers();
                if (modifiers.contains(Modifier.STATIC) || modifiers.contains(Modifier.TRANSIENT)) {
                    Annotations.allowOnly(field, Set.of(), "static or transient", problems);
                } else if (fields.stream()
                        .anyMatch(other -> other.getSimpleName().equals(field.getSimpleName()))) {
                    problems.add(
                            field,
                            Tag.DUPLICATE_NAME,
                            "%s hides an inherited field, which is a column too. Rename one.");
                } else {
                    fields.add(field);
                }
            }
        }
        return fields;
    }

    private void checkPlacement(VariableElement field, boolean inModel) {
        if (!inModel) {
            Annotations.allowOnly(field, ON_EMBEDDED_COLUMN, "a column of an embedded type", problems);
            return;
        }
        switch (role(field)) {
            case VERSION -> Annotations.allowOnly(field, Set.of(Version.class), "a @Version", problems);
            case KEY -> Annotations.allowOnly(field, ON_KEY, "a key", problems);
            case PLAIN, EXPIRES_AT -> Annotations.allowOnly(field, ON_COLUMN, "a column", problems);
        }
    }

    private ColumnDef column(VariableElement field, boolean row, Members members) {
        Role role = row ? role(field) : Role.PLAIN;
        String name = Annotations.columnName(field, SnakeCase.of(field.getSimpleName()));
        Default defaultValue = field.getAnnotation(Default.class);
        return new ColumnDef(
                field,
                name,
                role == Role.VERSION ? VERSION_ID : Annotations.storedKey(field, name, problems),
                new ColumnTypeReader(field, site, nullness, reached).read(members.typeOf(field), role == Role.KEY),
                role,
                defaultValue == null ? null : defaultValue.value(),
                members.access(field));
    }

    private static Role role(VariableElement field) {
        if (field.getAnnotation(Version.class) != null) {
            return Role.VERSION;
        }
        if (field.getAnnotation(Key.class) != null) {
            return Role.KEY;
        }
        return field.getAnnotation(ExpiresAt.class) != null ? Role.EXPIRES_AT : Role.PLAIN;
    }
}
