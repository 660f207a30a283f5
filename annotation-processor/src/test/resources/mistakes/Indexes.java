package mistakes;

import dev.tsubu.annotations.*;
import java.time.*;
import java.util.*;
import org.jspecify.annotations.*;

class Indexes {
    @Model
    record Row(
            @Key int id,
            @Unique @Index String both,
            // error: [BadIndex] Row.both has both @Unique and @Index, but a column has one index. Keep one.
            @Index List<String> tags,
            // error: [BadIndex] Row.tags cannot be indexed: it is a collection or an embedded type. Index a column with one value.
            @Unique(ignoreCase = true) int number,
            // error: [BadIndex] Row.number is not a String, so it has no case. Remove ignoreCase.
            @Index(orderBy = "agee") String org,
            // error: [BadOrderBy] Row.org is ordered by 'agee', which is no column of Row.
            @Index(orderBy = "active") String team,
            // error: [BadOrderBy] Row.team is ordered by Row.active, which has no order. Use a number, text, a time or a date.
            boolean active) {}
}
