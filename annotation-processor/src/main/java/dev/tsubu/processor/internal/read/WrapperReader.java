package dev.tsubu.processor.internal.read;

import dev.tsubu.annotations.Convert;
import dev.tsubu.annotations.Inline;
import dev.tsubu.annotations.Model;
import dev.tsubu.processor.internal.check.Tag;
import dev.tsubu.processor.internal.model.Conversion;
import dev.tsubu.processor.internal.model.Slot;
import dev.tsubu.processor.internal.model.Slot.Presence;
import dev.tsubu.processor.internal.model.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Reads the types that say themselves what they are stored as: inline records, and types with a converter. */
final class WrapperReader {
    // A generic wrapper may hold itself with other arguments: once, as Ref<Ref<String>> does, or with ever new ones.
    private static final int MOST_INSIDE_ITSELF = 8;

    private final Site site;
    // The wrappers around the type that is being read.
    private final List<TypeElement> unwrapping = new ArrayList<>();

    WrapperReader(Site site) {
        this.site = site;
    }

    /** Returns whether a type is one of these. */
    static boolean isWrapper(TypeElement type) {
        return type.getAnnotation(Convert.class) != null || type.getAnnotation(Inline.class) != null;
    }

    /** Returns whether what is being read is the contents of a wrapper. */
    boolean isInside() {
        return !unwrapping.isEmpty();
    }

    /**
     * Reads a wrapper.
     *
     * @param through reads what a converter stores
     * @param readField reads the field of an inline record, which has the given type
     */
    ValueType read(
            DeclaredType type,
            Function<ConverterDef, ValueType> through,
            BiFunction<VariableElement, TypeMirror, Slot> readField) {
        TypeElement element = (TypeElement) type.asElement();
        boolean inline = element.getAnnotation(Inline.class) != null;
        if (Collections.frequency(unwrapping, element)
                > (element.getTypeParameters().isEmpty() ? 0 : MOST_INSIDE_ITSELF)) {
            site.problems()
                    .add(
                            element,
                            inline ? Tag.BAD_INLINE : Tag.BAD_CONVERTER,
                            "%s is stored as a type that holds %1$s again, without end. Mark it @Embeddable instead.");
            return new ValueType.Invalid();
        }
        // A model's annotations are for its own table.
        if (element.getAnnotation(Model.class) == null) {
            Annotations.allowOnly(
                    element,
                    Set.of(inline ? Inline.class : Convert.class),
                    inline ? "stored as its field" : "stored by its converter",
                    site.problems());
        }
        unwrapping.add(element);
        ValueType value = inline ? inline(type, element, readField) : convertedType(type, element, through);
        unwrapping.remove(unwrapping.size() - 1);
        return value;
    }

    private ValueType convertedType(DeclaredType type, TypeElement element, Function<ConverterDef, ValueType> through) {
        ConverterDef def = ConverterDef.read(element, site).orElse(null);
        if (def != null && site.types().isSameType(type, def.source())) {
            return through.apply(def);
        }
        if (def != null) {
            site.problems()
                    .add(
                            element,
                            Tag.BAD_CONVERTER,
                            "%s cannot use %s, which converts %s, not %s.",
                            def.type(),
                            TypeAdvice.describe(def.source()),
                            TypeAdvice.describe(type));
        }
        return new ValueType.Invalid();
    }

    private ValueType inline(
            DeclaredType type, TypeElement record, BiFunction<VariableElement, TypeMirror, Slot> readField) {
        if (record.getKind() != ElementKind.RECORD
                || record.getRecordComponents().size() != 1) {
            site.problems()
                    .add(
                            record,
                            Tag.BAD_INLINE,
                            "%s is @Inline, so it must be a record of one field. Use @Embeddable or @Convert instead.");
            return new ValueType.Invalid();
        }
        VariableElement component = ElementFilter.fieldsIn(record.getEnclosedElements()).stream()
                .filter(member -> !member.getModifiers().contains(Modifier.STATIC))
                .findFirst()
                .orElseThrow();
        Annotations.allowOnly(component, Set.of(Convert.class), "the field of an @Inline record", site.problems());
        Slot slot = readField.apply(component, site.types().asMemberOf(type, component));
        if (slot.takesNil()) {
            site.problems()
                    .add(
                            component,
                            Tag.BAD_INLINE,
                            "%s takes null, which would be stored as a null %s is. Let the column take null instead.",
                            record);
        }
        Conversion conversion = new Conversion.ByComponent(
                record, component.getSimpleName().toString(), slot.presence() == Presence.PRIMITIVE);
        return new ValueType.Converted(conversion, type, slot.type());
    }
}
