import dev.tsubu.ConflictException;
import dev.tsubu.Mapper;
import dev.tsubu.UniqueViolationException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * {@code Racer URI SIDE} writes one table beside the other side, and prints how many points and registrations it got in.
 * {@code Racer URI} prints what the table holds.
 */
public class Racer {
    private static final int ROUNDS = 60;
    private static final int SHARED_ROWS = 3;
    private static final int THREADS = 3;

    public static void main(String[] args) throws Exception {
        try (Mapper mapper = Mapper.open(args[0])) {
            if (args.length == 1) {
                report(MemberTable.open(mapper));
            } else {
                race(MemberTable.open(mapper), SessionTable.open(mapper), Integer.parseInt(args[1]));
            }
        }
    }

    private static void race(MemberTable members, SessionTable arrivals, int side) throws Exception {
        AtomicInteger points = new AtomicInteger();
        AtomicInteger registered = new AtomicInteger();
        for (int round = 0; round < ROUNDS; round++) {
            // Each round starts when both sides are there, so that they overlap on a busy machine too.
            arrivals.put(new Session(side + "/" + round, side));
            while (arrivals.get((1 - side) + "/" + round).isEmpty()) {
                Thread.sleep(1);
            }
            List<CompletableFuture<Void>> threads = new ArrayList<>();
            for (int thread = 0; thread < THREADS; thread++) {
                long id = 1000 + (round * THREADS + thread) * 2L + side;
                Member newcomer = new Member(id, "new" + round + "@x", "newcomers", 0);
                threads.add(CompletableFuture.runAsync(() -> {
                    registered.addAndGet(succeeds(() -> members.insert(newcomer)));
                    Random random = new Random(id);
                    for (int i = 0; i < 5; i++) {
                        points.addAndGet(succeeds(() -> score(members, random)));
                    }
                }, task -> new Thread(task).start()));
            }
            threads.forEach(CompletableFuture::join);
        }
        System.out.print(points + " " + registered);
    }

    /** Adds a point to a shared row, and reaches for an address that another may hold. */
    private static void score(MemberTable members, Random random) {
        long id = random.nextInt(SHARED_ROWS);
        String email = "wanted" + random.nextInt(3 * SHARED_ROWS) + "@x";
        members.compute(id, old -> java.util.Optional.of(new Member(id, email, "shared", old.map(Member::score).orElse(0) + 1)));
    }

    private static int succeeds(Runnable write) {
        try {
            write.run();
            return 1;
        } catch (UniqueViolationException | ConflictException refused) {
            return 0;
        }
    }

    private static void report(MemberTable members) {
        List<Member> all = members.scan().toList();
        System.out.println("points " + members.findByOrg("shared").stream().mapToInt(Member::score).sum());
        System.out.println("newcomers " + members.findByOrg("newcomers").stream().count());
        System.out.println("rows " + all.size());
        System.out.println("found by email " + all.stream().filter(row -> members.findByEmail(row.email()).filter(row::equals).isPresent()).count());
    }
}
