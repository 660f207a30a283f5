package mistakes;

import dev.tsubu.annotations.*;
import java.time.*;
import java.util.*;
import org.jspecify.annotations.*;

class Types {
    record Plain(int x, int y) {}

    @Model
    record Row(
            @Key int id,
            Calendar date,
            // error: [UnsupportedType] Row.date holds java.util.Calendar, which cannot be stored. Use a supported type, or @Convert the column.
            Object anything,
            // error: [UnsupportedType] Row.anything holds java.lang.Object, which cannot be stored. Use a supported type, or @Convert the column.
            Plain plain,
            // error: [UnsupportedType] Row.plain holds mistakes.Types.Plain, which cannot be stored. Mark that type @Embeddable, or @Convert the column.
            ArrayDeque<String> concrete,
            // error: [UnsupportedType] Row.concrete holds java.util.ArrayDeque<java.lang.String>, which cannot be stored. Use List, Set, Map or one Optional, with type arguments, or @Convert the column.
            List raw,
            // error: [UnsupportedType] Row.raw holds java.util.List, which cannot be stored. Use List, Set, Map or one Optional, with type arguments, or @Convert the column.
            List<? super Integer> wildcard,
            // error: [UnsupportedType] Row.wildcard holds ? super java.lang.Integer, which cannot be stored. Name one type instead of the wildcard.
            List<@Nullable Map<String, Calendar>> deep,
            // error: [UnsupportedType] Row.deep holds java.util.Calendar, which cannot be stored. Use a supported type, or @Convert the column.
            Optional<Optional<String>> twice,
            // error: [UnsupportedType] Row.twice holds java.util.Optional<java.lang.String>, which cannot be stored. Use List, Set, Map or one Optional, with type arguments, or @Convert the column.
            Map<List<String>, String> listKeys,
            // error: [UnsupportedType] Row.listKeys has a map whose keys are java.util.List<java.lang.String>. Use text, a number, a UUID, a time or an enum, or @Convert the keys to one.
            Map<byte[], String> binaryKeys,
            // error: [UnsupportedType] Row.binaryKeys has a map whose keys are byte[]. Use text, a number, a UUID, a time or an enum, or @Convert the keys to one.
            Shared shared) {}

    @Model
    record Other(@Key int id, Shared shared) {}

    @Embeddable
    record Shared(
            Thread reportedOnce) {}
            // error: [UnsupportedType] Shared.reportedOnce holds java.lang.Thread, which cannot be stored. Use a supported type, or @Convert the column.
}
