package mistakes;

import dev.tsubu.annotations.*;
import java.time.*;
import java.util.*;
import org.jspecify.annotations.*;

class StoredNames {
    @Model(realName = "a:b")
    record Colon(@Key int id) {}
    // error: [BadName] Colon would be 'a:b' in keys, where a name must match [A-Za-z0-9_.-]+. Set @Model(realName) to one that does.

    @Model
    record Café(@Key int id) {}
    // error: [BadName] Café would be 'café' in keys, where a name must match [A-Za-z0-9_.-]+. Set @Model(realName) to one that does.

    @Model
    @Retired(value = {6, 0}, names = "old")
    record Row(
    // error: [BadId] Row retires id 0, but ids start at 1.
            @Key int id,
            @Column(rename = 1) int first,
            @Column(rename = 1) int second,
            // error: [DuplicateId] Row.second uses id 1, as Row.first does. One would be read as the other. Use id 7, the next unused one.
            @Column(rename = 0) int zero,
            // error: [BadId] Row.zero uses id 0, but ids start at 1.
            @Column(rename = -1) int negative,
            // error: [BadId] Row.negative uses id -1, but ids start at 1.
            @Column(rename = 6) int reused,
            // error: [Retired] Row.reused uses id 6, which is retired. Stored rows would be misread. Use id 7, the next unused one.
            int old,
            // error: [Retired] Row.old uses the name 'old', which is retired. Stored rows would be misread. Use id 7, the next unused one.
            int userId,
            int userID,
            // error: [DuplicateName] Row.userID has the column name 'user_id', as Row.userId does. Give one another with @Column(name).
            @Column(name = "1") int digit,
            // error: [DuplicateName] Row.digit uses the name '1', as Row.first does. One would be read as the other. Use id 7, the next unused one.
            @Column(name = "\uD800") int half,
            // error: [BadName] Row.half has a name with an unpaired surrogate, which cannot be stored.
            State state) {}

    @Retired(3)
    enum State {
        @Column(rename = 1) @UnknownValue A,
        @Column(rename = 1) B,
        // error: [DuplicateId] State.B uses id 1, as State.A does. One would be read as the other. Use id 4, the next unused one.
        @Column(rename = 3) C,
        // error: [Retired] State.C uses id 3, which is retired. Stored rows would be misread. Use id 4, the next unused one.
        @Column(name = "E") D,
        E,
        // error: [DuplicateName] State.E uses the name 'E', as State.D does. One would be read as the other. Use id 4, the next unused one.
        @UnknownValue F,
        // error: [BadUnknownValue] State.F is a second @UnknownValue, after State.A. Keep one.
        @Key G
        // error: [MisplacedAnnotation] State.G is an enum constant, where @Key has no effect. Remove it.
    }
}
