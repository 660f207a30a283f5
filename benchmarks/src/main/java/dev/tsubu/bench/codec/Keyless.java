package dev.tsubu.bench.codec;

import dev.tsubu.bench.rows.Address;
import dev.tsubu.bench.rows.FileMeta;
import dev.tsubu.bench.rows.LineItem;
import dev.tsubu.bench.rows.Order;
import dev.tsubu.bench.rows.Plan;
import dev.tsubu.bench.rows.User;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The shapes without their keys, for the peers, which would otherwise store what Tsubu leaves out. */
public final class Keyless {
    private Keyless() {}

    /** TINY. */
    public record Tiny(
            int mediaType, int clientType, @Nullable Boolean isBroken) {
        static Tiny of(FileMeta f) {
            return new Tiny(f.mediaType(), f.clientType(), f.isBroken());
        }
    }

    /** USER. */
    public record Person(
            String name,
            String email,
            String org,
            String locale,
            int age,
            int logins,
            long balance,
            double score,
            boolean active,
            Plan plan,
            Instant createdAt,
            @Nullable String nickname) {
        static Person of(User u) {
            return new Person(
                    u.name(),
                    u.email(),
                    u.org(),
                    u.locale(),
                    u.age(),
                    u.logins(),
                    u.balance(),
                    u.score(),
                    u.active(),
                    u.plan(),
                    u.createdAt(),
                    u.nickname());
        }
    }

    /** ORDER. */
    public record Purchase(long customer, Address address, List<LineItem> items, Map<String, String> labels) {
        static Purchase of(Order o) {
            return new Purchase(o.customer(), o.address(), o.items(), o.labels());
        }
    }
}
