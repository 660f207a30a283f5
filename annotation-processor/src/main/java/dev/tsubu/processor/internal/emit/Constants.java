package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeName;
import dev.tsubu.annotations.Converter;
import dev.tsubu.internal.schema.StoredKey;
import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.EnumDef;
import dev.tsubu.processor.internal.model.ModelDef;
import dev.tsubu.processor.internal.model.SealedDef;
import dev.tsubu.processor.internal.model.StructDef;
import dev.tsubu.processor.internal.model.ValueType;
import dev.tsubu.spi.EnumCodec;
import dev.tsubu.spi.SortOrder;
import dev.tsubu.spi.StoredKeys;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** The static fields of a codec. Each is declared when code first asks for it. */
final class Constants {
    private final ModelDef model;
    private final Names names;
    private final Map<String, FieldSpec> fields = new LinkedHashMap<>();

    Constants(ModelDef model, Names names) {
        this.model = model;
        this.names = names;
    }

    Collection<FieldSpec> fields() {
        return fields.values();
    }

    String columns(StructDef struct) {
        // A model that embeds itself has two sets, which differ in the version.
        return declare(
                names.constant(struct.type(), struct.equals(model.row()) ? "COLUMNS" : "FIELDS"),
                ClassName.get(StoredKeys.class),
                () -> storedKeys(
                        struct.columns().stream().map(ColumnDef::name),
                        struct.columns().stream().map(ColumnDef::storedKey),
                        struct.retired()));
    }

    String sortOrder(StructDef struct, ColumnDef column) {
        return declare(
                names.constant(column, "ORDER"),
                ClassName.get(SortOrder.class),
                () -> CodeBlock.of("new $T($L)", SortOrder.class, Names.label(struct, column)));
    }

    String enumCodec(ValueType.EnumOf type) {
        return declare(
                names.constant(type.type(), "CODEC"),
                JavaTypes.generic(EnumCodec.class, JavaTypes.of(type)),
                () -> newEnumCodec(model.enums().stream()
                        .filter(def -> def.type().equals(type.type()))
                        .findFirst()
                        .orElseThrow()));
    }

    /** Returns a field for an enum constant, whose qualified name a variable could obscure: {@code in.co.Size.S}. */
    String enumConstant(ValueType.EnumOf type, String constant) {
        TypeName name = JavaTypes.of(type);
        return declare(
                names.constant(type.type(), "DEFAULT_" + constant), name, () -> CodeBlock.of("$T.$L", name, constant));
    }

    String subtypes(SealedDef sealed) {
        return declare(
                names.constant(sealed.type(), "SUBTYPES"),
                ClassName.get(StoredKeys.class),
                () -> storedKeys(
                        sealed.withIds().stream()
                                .map(subtype -> subtype.type().getSimpleName().toString()),
                        sealed.withIds().stream().map(SealedDef.Subtype::storedKey),
                        sealed.retired()));
    }

    String converter(TypeElement converter, ValueType.Converted type) {
        return declare(
                names.constant(converter, "INSTANCE"),
                JavaTypes.generic(Converter.class, JavaTypes.of(type), JavaTypes.of(type.target())),
                () -> CodeBlock.of("new $T()", ClassName.get(converter)));
    }

    /** Returns the id of a stored key, or 0 for a name. */
    static String idOf(StoredKey key) {
        return key instanceof StoredKey.Id id ? Long.toString(id.id()) : "0";
    }

    private static CodeBlock newEnumCodec(EnumDef def) {
        ClassName type = ClassName.get(def.type());
        List<EnumDef.Constant> constants = def.constants();
        return CodeBlock.of(
                "new $T<>(\n$>$>$L,\n$T.of($L),\n$L$<$<)",
                EnumCodec.class,
                storedKeys(
                        constants.stream()
                                .map(constant -> constant.storedKey() instanceof StoredKey.Name name
                                        ? name.name()
                                        : constant.name()),
                        constants.stream().map(EnumDef.Constant::storedKey),
                        def.retired()),
                List.class,
                constants.stream()
                        .map(constant -> CodeBlock.of("$T.$L", type, constant.name()))
                        .collect(CodeBlock.joining(",$W")),
                constants.stream()
                        .filter(EnumDef.Constant::unknown)
                        .map(constant -> CodeBlock.of("$T.$L", type, constant.name()))
                        .findFirst()
                        .orElse(CodeBlock.of("null")));
    }

    private static CodeBlock storedKeys(Stream<String> names, Stream<StoredKey> keys, List<StoredKey> retired) {
        CodeBlock declared = storedKeys(names, keys);
        Stream<String> retiredNames =
                retired.stream().map(key -> key instanceof StoredKey.Name name ? name.name() : "");
        return retired.isEmpty()
                ? declared
                : CodeBlock.of("$L$Z.retiring($L)", declared, storedKeys(retiredNames, retired.stream()));
    }

    private static CodeBlock storedKeys(Stream<String> names, Stream<StoredKey> keys) {
        return CodeBlock.of(
                "new $T($T.of($L)$L)",
                StoredKeys.class,
                List.class,
                names.map(SourceText::literal).collect(CodeBlock.joining(",$W")),
                keys.map(key -> CodeBlock.of(",$W$L", idOf(key))).collect(CodeBlock.joining("")));
    }

    private String declare(String name, TypeName type, Supplier<CodeBlock> initializer) {
        fields.computeIfAbsent(
                name,
                unused -> FieldSpec.builder(type, name, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                        .initializer(initializer.get())
                        .build());
        return name;
    }
}
