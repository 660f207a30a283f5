package dev.tsubu.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import dev.tsubu.processor.internal.model.IndexDef;
import dev.tsubu.processor.internal.model.PathDef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** The method of a table that looks rows up by one index. */
record FinderMethod(IndexDef index, Names names) {
    private static final ClassName QUERY = ClassName.get("dev.tsubu", "Query");

    MethodSpec build() {
        MethodSpec.Builder finder = MethodSpec.methodBuilder(index.finder()).addModifiers(Modifier.PUBLIC);
        boolean single = index.columns().size() == 1;
        NameAllocator parameters = new NameAllocator();
        List<CodeBlock> arguments = new ArrayList<>(List.of(SourceText.literal(index.finder())));
        List<String> conditions = new ArrayList<>();
        for (PathDef path : index.columns()) {
            String name = parameters.newName(single ? "value" : path.leaf().fieldName());
            finder.addParameter(JavaTypes.unwrapped(path.slot()), name);
            arguments.add(CodeBlock.of("$N", name));
            conditions.add(
                    "whose " + code(path.fieldNames()) + (path.collections() > 0 ? " has " : " is ") + code(name));
        }
        String matching = String.join(" and ", conditions);
        PathDef order = index.orderBy();
        if (index.unique()) {
            finder.addJavadoc(
                            "Returns the row $L$L, if there is one.\n",
                            matching,
                            index.ignoreCase() ? " in any case" : "")
                    .returns(JavaTypes.generic(Optional.class, names.row));
        } else {
            finder.addJavadoc(
                            "Selects $L, in the order of $L.\n",
                            conditions.isEmpty() ? "all rows" : "the rows " + matching,
                            order == null ? "their keys" : code(order.fieldNames()))
                    .returns(ParameterizedTypeName.get(
                            QUERY,
                            order == null
                                    ? names.key
                                    : JavaTypes.of(order.slot().type()),
                            names.row));
        }
        String hook = (index.unique() ? "findUnique" : "findOrdered") + (single ? "" : "By");
        return finder.addStatement("return $L($L)", hook, CodeBlock.join(arguments, ", "))
                .build();
    }

    private static String code(String text) {
        return "{@code " + text + "}";
    }
}
