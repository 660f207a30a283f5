package mistakes;

import dev.tsubu.annotations.*;
import java.time.*;
import java.util.*;
import org.jspecify.annotations.*;

class Lifetimes {
    @Model
    @Ttl("30m")
    record NotIso(@Key int id) {}
    // error: [BadTtl] NotIso has the @Ttl "30m", which is not an ISO-8601 duration of at least 1 ms, such as PT30M or P7D.

    @Model
    @Ttl("PT0S")
    record Zero(@Key int id) {}
    // error: [BadTtl] Zero has the @Ttl "PT0S", which is not an ISO-8601 duration of at least 1 ms, such as PT30M or P7D.

    @Model
    record Row(
            @Key int id,
            @Version short version,
            // error: [BadVersion] Row.version is a @Version, so it must be a long, an int, a Long or an Integer.
            @Version long revision,
            // error: [BadVersion] Row.revision is a second @Version, after Row.version. Keep one.
            @ExpiresAt LocalDateTime expiresAt,
            // error: [BadExpiresAt] Row.expiresAt is an @ExpiresAt, so it must be an Instant with no @Default.
            @ExpiresAt Instant until) {}
            // error: [BadExpiresAt] Row.until is a second @ExpiresAt, after Row.expiresAt. Keep one.

    @Model
    record Wrapped(
            @Key int id,
            @Version Optional<Long> version) {}
            // error: [BadVersion] Wrapped.version is a @Version, so it must be a long, an int, a Long or an Integer.

    @Model
    record Defaulted(
            @Key int id,
            @ExpiresAt @Default("2030-01-01T00:00:00Z") Instant expiresAt) {}
            // error: [BadExpiresAt] Defaulted.expiresAt is an @ExpiresAt, so it must be an Instant with no @Default.
}
