package dev.tsubu.processor.internal.model;

import dev.tsubu.internal.schema.StoredKey;
import java.util.List;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/** An enum that a model reaches. */
public record EnumDef(TypeElement type, List<Constant> constants, List<StoredKey> retired) {
    /** One constant; {@code unknown} marks the one that unrecognised values read as. */
    public record Constant(VariableElement field, StoredKey storedKey, boolean unknown) {
        public String name() {
            return field.getSimpleName().toString();
        }
    }
}
