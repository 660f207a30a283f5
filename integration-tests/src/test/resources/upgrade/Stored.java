import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.Mapper;
import dev.tsubu.SchemaLock;
import dev.tsubu.UniqueViolationException;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.Entry;
import dev.tsubu.tuplespace.Template;
import dev.tsubu.tuplespace.TupleSpace;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/** {@code Stored write|read URI...} stores some of every format, or prints what it finds of it. */
public class Stored {
    private static final Duration LONG = Duration.ofMinutes(30);

    public static void main(String[] args) throws Exception {
        boolean write = args[0].equals("write");
        SchemaLock.verify(Path.of("tsubu.lock"), MemberTable.SCHEMA, SessionTable.SCHEMA, InvoiceTable.SCHEMA, ProfileTable.SCHEMA);
        for (String uri : List.of(args).subList(1, args.length)) {
            try (Mapper mapper = Mapper.open(uri)) {
                rows(mapper, write);
                if (!uri.startsWith("memcached")) {
                    indexes(mapper, write);
                }
            }
            if (uri.startsWith("drip")) {
                try (Drip drip = Drip.open(uri);
                        TupleSpace space = TupleSpace.open(drip, "jobs")) {
                    entries(drip, write);
                    tuples(space, write);
                }
            }
        }
    }

    private static void rows(Mapper mapper, boolean write) {
        InvoiceTable invoices = InvoiceTable.open(mapper);
        ProfileTable profiles = ProfileTable.open(mapper);
        Invoice invoice = new Invoice(
                "a:b 粒",
                7,
                Role.ADMIN,
                Instant.ofEpochSecond(1, 2),
                new BigDecimal("1.50"),
                List.of(new Address("Kyoto", null)),
                Set.of("tea"),
                Map.of("JPY", 0.5),
                0);
        if (write) {
            invoices.put(invoices.insert(invoice));
            Profile profile = new Profile();
            profile.setNickname(null);
            profiles.put(profile);
        } else {
            System.out.println(invoices.get(new InvoiceTable.Key("a:b 粒", 7)).orElseThrow());
            System.out.println("nickname " + profiles.get(0L).orElseThrow().getNickname());
        }
    }

    private static void indexes(Mapper mapper, boolean write) {
        MemberTable members = MemberTable.open(mapper);
        SessionTable sessions = SessionTable.open(mapper);
        if (write) {
            members.putAll(LongStream.range(0, 12).mapToObj(id -> new Member(id, "M" + id + "@x", "org" + id % 2, 5 - (int) id / 4)).toList());
            members.delete(2L);
            members.put(new Member(4, "moved@x", "org1", -1));
            sessions.put(new Session("t", 4));
            return;
        }
        System.out.println("org0 " + members.findByOrg("org0").stream().map(Member::id).toList());
        System.out.println("org1 " + members.findByOrg("org1").range(-1, 5).descending().stream().map(Member::id).toList());
        System.out.println(members.findByEmail("MOVED@x") + " " + members.findByEmail("m4@x"));
        System.out.println(members.scan().count() + " members, " + sessions.findByMember(4L).stream().toList());
        try {
            members.insert(new Member(99, "m1@X", "org0", 0));
        } catch (UniqueViolationException e) {
            System.out.println("duplicate refused");
        }
    }

    private static void entries(Drip drip, boolean write) {
        if (write) {
            drip.write("created".getBytes(UTF_8), "orders", "order:42");
            drip.write("paid".getBytes(UTF_8), "orders", "order:42");
            return;
        }
        for (Entry entry : drip.pollTag(0, "order:42", 100, Duration.ZERO)) {
            System.out.println(new String(entry.value(), UTF_8) + " " + entry.tags());
        }
    }

    private static void tuples(TupleSpace space, boolean write) throws Exception {
        if (write) {
            for (long job = 1; job <= 3; job++) {
                space.write("job", job);
            }
            space.take(Template.of("job", 1), LONG, LONG).orElseThrow().replace("job", 10);
            space.take(Template.of("job", 2), LONG, LONG).orElseThrow();
            return;
        }
        System.out.println(space.readAll(Template.of("job", Long.class)).stream().map(Object::toString).sorted().toList());
    }
}
