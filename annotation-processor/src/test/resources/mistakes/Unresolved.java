package mistakes;

import dev.tsubu.annotations.*;
import java.time.*;
import java.util.*;
import org.jspecify.annotations.*;

class Unresolved {
    @Model
    record Row(
            @Key int id,
            Missing missing,
            // error: [Unresolved] Row.missing holds Missing, which does not exist.
            List<Missing> list,
            // error: [Unresolved] Row.list holds Missing, which does not exist.
            @Convert(Missing.class) String converted) {}
            // error: [Unresolved] Row.converted names a converter that does not exist.

    @Model
    static class Child extends Missing {
    // error: [Unresolved] Child extends Missing, which does not exist.
        @Key int id;
    }

    @Model
    record BadValue(@Key int id, @Column(rename = MISSING) int x) {}
    // error: [Unresolved] BadValue reaches an annotation whose value does not compile. Fix that first.

    static class FromMissing implements Converter<Missing, String> {
        public String toStored(Missing value) { return ""; }
        public Missing fromStored(String stored) { return null; }
    }

    @Model
    record Converting(@Key int id, @Convert(FromMissing.class) List<Missing> list) {}
    // error: [Unresolved] Converting.list uses FromMissing, which converts a type that does not exist.
}
