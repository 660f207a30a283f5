package dev.tsubu.processor.internal.model;

import java.util.List;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * How generated code makes an instance of a record or class.
 *
 * @param shortest a constructor that takes fewer fields, and so shows the initial values of the others
 * @param kotlin whether the constructor may have default arguments
 */
public record Creation(Constructor constructor, @Nullable Constructor shortest, boolean kotlin) {
    /**
     * A constructor whose parameters all stand for fields.
     *
     * @param parameters their erased types
     * @param callable whether generated code can call it with {@code new}
     */
    public record Constructor(List<VariableElement> fields, List<TypeMirror> parameters, boolean callable) {
        public boolean takes(ColumnDef column) {
            return fields.contains(column.field());
        }
    }
}
