package mistakes;

import dev.tsubu.annotations.*;
import java.time.*;
import java.util.*;
import org.jspecify.annotations.*;

class Placement {
    @Model
    static class Row {
        @Key int id;
        @Column(rename = 1) static int shared;
        // error: [MisplacedAnnotation] Row.shared is static or transient, where @Column has no effect. Remove it.
        @Column(rename = 2) transient int cached;
        // error: [MisplacedAnnotation] Row.cached is static or transient, where @Column has no effect. Remove it.
        @Version @Column(rename = 3) long version;
        // error: [MisplacedAnnotation] Row.version is a @Version, where @Column has no effect. Remove it.
        @UnknownValue int number;
        // error: [MisplacedAnnotation] Row.number is a column, where @UnknownValue has no effect. Remove it.
        Part part;
        Kind kind;
    }

    @Embeddable
    @StripKeys
    record Part(
    // error: [MisplacedAnnotation] Part is an embedded type, where @StripKeys has no effect. Remove it.
            @Unique String name) {}
            // error: [MisplacedAnnotation] Part.name is a column of an embedded type, where @Unique has no effect. Put it on the model, with columns such as "place.city".

    @IgnoreNull
    enum Kind { A }
    // error: [MisplacedAnnotation] Kind is an enum, where @IgnoreNull has no effect. Remove it.

    @Ttl("PT30M")
    @Retired(4)
    abstract static class Base {
        @Key int id;
    }

    @Model
    static class Session extends Base {}
    // error: [MisplacedAnnotation] Session does not inherit @Ttl from Base, where it has no effect. Move it to the subclass.
    // error: [MisplacedAnnotation] Session does not inherit @Retired from Base, where it has no effect. Move it to the subclass.
}
