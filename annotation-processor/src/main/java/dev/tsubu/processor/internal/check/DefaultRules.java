package dev.tsubu.processor.internal.check;

import dev.tsubu.internal.schema.ScalarText;
import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.EnumDef;
import dev.tsubu.processor.internal.model.ModelDef;
import dev.tsubu.processor.internal.model.Scalars;
import dev.tsubu.processor.internal.model.ValueType;
import java.util.List;
import java.util.Optional;

/** Checks the text of a {@code @Default} against its column's stored type. A visit gives what is wrong with it. */
final class DefaultRules implements ValueType.Visitor<Optional<String>> {
    private final ModelDef model;
    private final String text;

    private DefaultRules(ModelDef model, String text) {
        this.model = model;
        this.text = text;
    }

    static void check(ModelDef model, ColumnDef column, Problems problems) {
        String text = column.defaultValue();
        if (text != null && column.type().isValid()) {
            column.type()
                    .accept(new DefaultRules(model, text))
                    .ifPresent(mistake -> problems.add(column.field(), Tag.BAD_DEFAULT, "%s %s", mistake));
        }
    }

    @Override
    public Optional<String> simple(ValueType.Simple type) {
        Class<?> javaType = Scalars.javaType(type.scalar());
        return expect(
                ScalarText.parse(type.scalar(), text).isPresent(),
                javaType.isArray() ? "hex" : "a valid " + javaType.getSimpleName());
    }

    @Override
    public Optional<String> enumeration(ValueType.EnumOf type) {
        List<String> names = model.enums().stream()
                .filter(known -> known.type().equals(type.type()))
                .flatMap(known -> known.constants().stream())
                .map(EnumDef.Constant::name)
                .toList();
        return expect(names.contains(text), "one of " + String.join(", ", names));
    }

    @Override
    public Optional<String> embedded(ValueType.Embedded type) {
        return Optional.of("is an embedded type, which takes no @Default. Make it nullable or Optional.");
    }

    @Override
    public Optional<String> sealed(ValueType.SealedOf type) {
        return Optional.of("is a sealed type, which takes no @Default. Make it nullable or Optional.");
    }

    @Override
    public Optional<String> sequence(ValueType.Sequence type) {
        return expect(text.equals("[]"), "[], the only default of a collection");
    }

    @Override
    public Optional<String> map(ValueType.MapOf type) {
        return expect(text.equals("{}"), "{}, the only default of a collection");
    }

    @Override
    public Optional<String> converted(ValueType.Converted type) {
        return type.target().accept(this);
    }

    private Optional<String> expect(boolean right, String expected) {
        return right
                ? Optional.empty()
                : Optional.of("has the default \"" + text + "\", which is not " + expected + ".");
    }
}
