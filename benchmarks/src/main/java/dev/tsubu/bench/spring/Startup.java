package dev.tsubu.bench.spring;

import dev.tsubu.Mapper;
import dev.tsubu.bench.Bench;
import dev.tsubu.bench.Jvm;
import dev.tsubu.bench.Suite;
import dev.tsubu.bench.Unit;
import dev.tsubu.bench.rows.Samples;
import dev.tsubu.bench.rows.User;
import dev.tsubu.bench.rows.UserTable;
import dev.tsubu.testkit.TestServer;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Times a fresh JVM from its launch until it has stored a row in Redis and read it back, and weighs the jars. Each
 * contender gets only its own jars, as a longer class path slows a start.
 */
public final class Startup implements Suite {
    private static final String ALL_JARS = System.getProperty("java.class.path");

    /** What Maven resolves for a user of the Redis driver; {@code scripts/bench} sets it. */
    private static final String TSUBU_JARS = System.getProperty("tsubu.bench.redisJars", ALL_JARS);

    private static final Pattern SPRING_JAR = Pattern.compile(
            "^(spring-|micrometer-|commons-(logging|pool)|jedis-|redis-authx|slf4j-|jspecify-|gson-|json-\\d)");

    @Override
    public void run(Bench bench) throws Exception {
        String springJars = paths(ALL_JARS)
                .filter(jar -> SPRING_JAR.matcher(jar.getFileName().toString()).find())
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        try (TestServer redis = TestServer.redis()) {
            bench.compare(
                            "first row in a fresh JVM",
                            Unit.MILLISECONDS,
                            "Tsubu",
                            () -> millis(WithTsubu.class, TSUBU_JARS, redis))
                    .against(SpringData.PEER, () -> millis(WithSpring.class, springJars, redis))
                    .atMost(1, 5)
                    .run();
        }
        bench.figure(
                "runtime jars for Redis",
                Unit.MEGABYTES,
                paths(TSUBU_JARS).mapToLong(jar -> jar.toFile().length()).sum() / 1e6);
    }

    private static double millis(Class<?> main, String jars, TestServer redis) throws Exception {
        Path classes =
                Path.of(main.getProtectionDomain().getCodeSource().getLocation().toURI());
        List<String> flags = List.of("-cp", classes + File.pathSeparator + jars, "-Dslf4j.internal.verbosity=ERROR");
        long start = System.nanoTime();
        String email = Jvm.output(flags, main, Integer.toString(redis.port()));
        double millis = Bench.secondsSince(start) * 1e3;
        Bench.check(email.equals(Samples.user(0).email()), main.getSimpleName() + " printed " + email);
        return millis;
    }

    private static Stream<Path> paths(String classPath) {
        return Pattern.compile(File.pathSeparator).splitAsStream(classPath).map(Path::of);
    }

    /** Ends at once, so that shutting down is not timed. */
    private static void finish(User user) {
        System.out.println(user.email());
        Runtime.getRuntime().halt(0);
    }

    static final class WithTsubu {
        private WithTsubu() {}

        public static void main(String[] args) {
            UserTable users = UserTable.open(Mapper.open("redis://127.0.0.1:" + args[0] + "?namespace=t"));
            users.put(Samples.user(0));
            finish(users.get(1L).orElseThrow());
        }
    }

    static final class WithSpring {
        private WithSpring() {}

        public static void main(String[] args) {
            Repositories.Users users =
                    Repositories.start(Integer.parseInt(args[0])).getBean(Repositories.Users.class);
            users.save(Samples.user(0));
            finish(users.findById(1L).orElseThrow());
        }
    }
}
