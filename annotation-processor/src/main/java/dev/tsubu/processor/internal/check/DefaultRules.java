package dev.tsubu.processor.internal.check;

import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.Defaults;
import dev.tsubu.processor.internal.model.EnumDef;
import dev.tsubu.processor.internal.model.ModelDef;
import dev.tsubu.processor.internal.model.Scalars;
import dev.tsubu.processor.internal.model.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the text of a {@code @Default} against its column's stored type. */
final class DefaultRules {
    private DefaultRules() {}

    static void check(ModelDef model, ColumnDef column, Problems problems) {
        String text = column.defaultValue();
        if (text == null) {
            return;
        }
        ValueType type = column.type().stored();
        if (type instanceof ValueType.Embedded) {
            problems.add(
                    column.field(),
                    Tag.BAD_DEFAULT,
                    "%s is an embedded type, which takes no @Default. Make it nullable or Optional.");
            return;
        }
        String expected = expected(model, type, text);
        if (expected != null) {
            problems.add(
                    column.field(), Tag.BAD_DEFAULT, "%s has the default \"%s\", which is not %s.", text, expected);
        }
    }

    /** Returns what the text should have been, or null if it is right. */
    private static @Nullable String expected(ModelDef model, ValueType type, String text) {
        if (type instanceof ValueType.Simple simple) {
            try {
                Defaults.parse(simple.scalar(), text);
                return null;
            } catch (RuntimeException e) {
                Class<?> javaType = Scalars.javaType(simple.scalar());
                return javaType.isArray() ? "hex" : "a valid " + javaType.getSimpleName();
            }
        }
        if (type instanceof ValueType.EnumOf enumOf) {
            List<String> names = model.enums().stream()
                    .filter(known -> known.type().equals(enumOf.type()))
                    .flatMap(known -> known.constants().stream())
                    .map(EnumDef.Constant::name)
                    .toList();
            return names.contains(text) ? null : "one of " + String.join(", ", names);
        }
        String empty = type instanceof ValueType.MapOf ? "{}" : "[]";
        return type instanceof ValueType.Invalid || text.equals(empty)
                ? null
                : empty + ", the only default of a collection";
    }
}
