package mistakes;

import dev.tsubu.annotations.*;
import java.time.*;
import java.util.*;
import org.jspecify.annotations.*;

class Defaults {
    enum Size { S, M }

    @Embeddable
    record Part(int x) {}

    @Model
    record Row(
            @Key int id,
            @Default("300") byte tiny,
            // error: [BadDefault] Row.tiny has the default "300", which is not a valid Byte.
            @Default("yes") boolean flag,
            // error: [BadDefault] Row.flag has the default "yes", which is not a valid Boolean.
            @Default("1e99") float single,
            // error: [BadDefault] Row.single has the default "1e99", which is not a valid Float.
            @Default("ab") char letter,
            // error: [BadDefault] Row.letter has the default "ab", which is not a valid Character.
            @Default("xyz") byte[] bytes,
            // error: [BadDefault] Row.bytes has the default "xyz", which is not hex.
            @Default("1-2-3-4-5") UUID uuid,
            // error: [BadDefault] Row.uuid has the default "1-2-3-4-5", which is not a valid UUID.
            @Default("2023-02-29") LocalDate date,
            // error: [BadDefault] Row.date has the default "2023-02-29", which is not a valid LocalDate.
            @Default("L") Size size,
            // error: [BadDefault] Row.size has the default "L", which is not one of S, M.
            @Default("[1]") List<Integer> list,
            // error: [BadDefault] Row.list has the default "[1]", which is not [], the only default of a collection.
            @Default("[]") Map<String, String> map,
            // error: [BadDefault] Row.map has the default "[]", which is not {}, the only default of a collection.
            @Default("{}") Part part) {}
            // error: [BadDefault] Row.part is an embedded type, which takes no @Default. Make it nullable or Optional.
}
