package dev.tsubu.processor.internal.read;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Retired;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Ttl;
import dev.tsubu.annotations.UnknownValue;
import dev.tsubu.processor.internal.check.Problems;
import dev.tsubu.processor.internal.check.Tag;
import dev.tsubu.processor.internal.model.EnumDef;
import dev.tsubu.processor.internal.model.ModelDef;
import dev.tsubu.processor.internal.model.SealedDef;
import dev.tsubu.processor.internal.model.StructDef;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Reads one model, and each type that it reaches. It reports what it cannot read, and carries on. */
public final class ModelReader {
    private final TypeElement type;
    private final Problems problems;
    private final Site site;
    private final Nullness nullness;
    private final List<TypeElement> reached = new ArrayList<>();

    /** Creates a reader; {@code sources} names the top-level types that are being compiled. */
    public ModelReader(ProcessingEnvironment environment, TypeElement type, Set<String> sources, Problems problems) {
        this.type = type;
        this.problems = problems;
        Elements elements = environment.getElementUtils();
        site = new Site(elements, environment.getTypeUtils(), elements.getPackageOf(type), problems);
        nullness = new Nullness(new CompiledTypeAnnotations(environment, sources));
    }

    public ModelDef read() {
        site.requireVisible(type, type);
        StructReader structReader = new StructReader(site, nullness, this::reach);
        StructDef row = structReader.read(type, true);
        List<StructDef> structs = new ArrayList<>();
        List<EnumDef> enums = new ArrayList<>();
        List<SealedDef> sealedTypes = new ArrayList<>();
        // The list grows as its types are read.
        for (int i = 0; i < reached.size(); i++) {
            if (reached.get(i).getKind() == ElementKind.ENUM) {
                enums.add(enumeration(reached.get(i)));
            } else if (SealedReader.isSealed(reached.get(i))) {
                sealedTypes.add(new SealedReader(reached.get(i), site, this::reach).read());
            } else {
                structs.add(structReader.read(reached.get(i), false));
            }
        }
        Model model = type.getAnnotation(Model.class);
        return new ModelDef(
                model == null || model.realName().isEmpty() ? SnakeCase.of(type.getSimpleName()) : model.realName(),
                Site.allAround(type, around -> around.getModifiers().contains(Modifier.PUBLIC)),
                type.getAnnotation(StripKeys.class) != null,
                ttl(),
                row,
                new IndexReader(row, structs, site).read(),
                List.copyOf(structs),
                List.copyOf(enums),
                List.copyOf(sealedTypes));
    }

    private void reach(TypeElement other) {
        if (!reached.contains(other)) {
            reached.add(other);
        }
    }

    private EnumDef enumeration(TypeElement enumeration) {
        Annotations.allowOnly(enumeration, Set.of(Retired.class), "an enum", problems);
        List<EnumDef.Constant> constants = new ArrayList<>();
        for (VariableElement field : ElementFilter.fieldsIn(enumeration.getEnclosedElements())) {
            if (field.getKind() == ElementKind.ENUM_CONSTANT) {
                Annotations.allowOnly(field, Set.of(Column.class, UnknownValue.class), "an enum constant", problems);
                String name =
                        Annotations.columnName(field, field.getSimpleName().toString());
                constants.add(new EnumDef.Constant(
                        field,
                        Annotations.storedKey(field, name, problems),
                        field.getAnnotation(UnknownValue.class) != null));
            }
        }
        return new EnumDef(enumeration, List.copyOf(constants), Annotations.retired(enumeration, problems));
    }

    private @Nullable Duration ttl() {
        Ttl ttl = type.getAnnotation(Ttl.class);
        if (ttl == null) {
            return null;
        }
        Duration duration;
        try {
            duration = Duration.parse(ttl.value());
        } catch (DateTimeParseException e) {
            duration = Duration.ZERO;
        }
        if (duration.compareTo(Duration.ofMillis(1)) < 0) {
            problems.add(
                    type,
                    Tag.BAD_TTL,
                    "%s has the @Ttl \"%s\", which is not an ISO-8601 duration of at least 1 ms, such as PT30M or P7D.",
                    ttl.value());
        }
        return duration;
    }
}
