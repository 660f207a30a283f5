package mistakes;

import dev.tsubu.annotations.*;
import java.time.*;
import java.util.*;
import org.jspecify.annotations.*;

class Keys {
    @Model
    record None(String name) {}
    // error: [NoKey] None has no key, so its rows cannot be found. Mark a column @Key.

    @Model
    record Bad(
            @Key double ratio,
            // error: [BadKey] Bad.ratio is a key, so it must be text, an integer, a boolean, a UUID, an enum, an Instant, a local date or time, or an @Inline record of one. Change its type, or @Convert it to one.
            @Key List<String> path,
            // error: [BadKey] Bad.path is a key, so it must be text, an integer, a boolean, a UUID, an enum, an Instant, a local date or time, or an @Inline record of one. Change its type, or @Convert it to one.
            @Key @Nullable String maybe,
            // error: [BadKey] Bad.maybe is a key, which every row has. It cannot be @Nullable or Optional, or have a @Default.
            @Key Optional<String> optional,
            // error: [BadKey] Bad.optional is a key, which every row has. It cannot be @Nullable or Optional, or have a @Default.
            @Key @Default("1") int one,
            // error: [BadKey] Bad.one is a key, which every row has. It cannot be @Nullable or Optional, or have a @Default.
            @Key @ExpiresAt long time) {}
            // error: [MisplacedAnnotation] Bad.time is a key, where @ExpiresAt has no effect. Remove it.
}
