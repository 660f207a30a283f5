package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.tsubu.processor.internal.model.ColumnDef;
import dev.tsubu.processor.internal.model.Container;
import dev.tsubu.processor.internal.model.ModelDef;
import dev.tsubu.processor.internal.model.StructDef;
import dev.tsubu.processor.internal.model.ValueType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.TypeElement;

/** The names in one generated table, chosen so that none of the user's can clash with them. */
final class Names {
    private static final Set<String> NO_RECORD_COMPONENT =
            Set.of("clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait");

    final ClassName row;
    final ClassName table;
    final TypeName key;

    private final Map<Object, String> given = new HashMap<>();

    Names(ModelDef model) {
        row = ClassName.get(model.type());
        table = ClassName.get(row.packageName(), String.join("_", row.simpleNames()) + "Table");
        key = model.keys().size() > 1
                ? nested("Key")
                : JavaTypes.of(model.keys().get(0).type());
    }

    ClassName nested(String name) {
        return table.nestedClass(name);
    }

    /** Returns a column's variable. No other variable ends as it does, and it obscures no package. */
    static String local(ColumnDef column) {
        return column.fieldName() + "Value";
    }

    /** Returns the variable that says whether a column was given a value. */
    static String seen(ColumnDef column) {
        return column.fieldName() + "Seen";
    }

    /** Returns a column's component in a composite key. */
    static String keyComponent(ColumnDef column) {
        return column.fieldName() + (NO_RECORD_COMPONENT.contains(column.fieldName()) ? "_" : "");
    }

    /** Returns how a message names a column. */
    static CodeBlock label(StructDef struct, ColumnDef column) {
        return SourceText.literal(struct.type().getSimpleName() + "." + column.name());
    }

    /** Returns the constant that holds a struct's or an enum's stored keys, or a converter. */
    String constant(TypeElement type, String suffix) {
        return unique(
                type.getQualifiedName() + "/" + suffix,
                upperCase(type.getSimpleName().toString()) + "_" + suffix);
    }

    /** Returns a constant that serves one column. */
    String constant(ColumnDef column, String suffix) {
        TypeElement holder = column.access().holder();
        return unique(
                List.of(holder, column.fieldName(), suffix),
                upperCase(holder.getSimpleName() + "_" + column.fieldName() + "_" + suffix));
    }

    private static String upperCase(String camelCase) {
        return camelCase.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", "_").toUpperCase(Locale.ROOT);
    }

    /** Returns what follows "read" and "write" in the names of the methods for a struct or a collection. */
    String method(ValueType type) {
        return unique(type, words(type));
    }

    private static String words(ValueType type) {
        if (type instanceof ValueType.Sequence sequence) {
            Container container = sequence.container();
            return words(sequence.element().type())
                    + (container == Container.ARRAY
                            ? "Array"
                            : container.declared().getSimpleName());
        } else if (type instanceof ValueType.MapOf map) {
            return words(map.value().type()) + map.container().declared().getSimpleName();
        }
        return JavaTypes.erased(JavaTypes.of(type)) instanceof ClassName named ? named.simpleName() : "Bytes";
    }

    private String unique(Object owner, String wanted) {
        String name = given.get(owner);
        if (name == null) {
            name = wanted;
            for (int n = 2; given.containsValue(name); n++) {
                name = wanted + n;
            }
            given.put(owner, name);
        }
        return name;
    }
}
