package dev.tsubu.bench.rows;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Makes rows. The same number always gives the same row. */
public final class Samples {
    /** How many rows a benchmark rotates through, so that no branch predictor learns one by heart. */
    public static final int COUNT = 1024;

    /** How many consecutive users share an org. */
    public static final int ORG_SIZE = 16;

    private static final List<String> NAMES = List.of("山田太郎", "佐藤花子", "高橋さくら", "長谷川健一");
    private static final List<String> LOCALES = List.of("ja-JP", "en-US", "de-DE");
    private static final List<String> CITIES = List.of("Yokohama", "Rotterdam", "Portland", "Lyon");
    private static final List<Plan> PLANS = List.of(Plan.values());

    private Samples() {}

    /** Returns the rows numbered from 0. */
    public static <R> List<R> first(int count, IntFunction<R> row) {
        return IntStream.range(0, count).mapToObj(row).toList();
    }

    public static FileMeta fileMeta(int n) {
        SplittableRandom random = new SplittableRandom(n);
        return new FileMeta("file" + n, random.nextInt(1, 20), random.nextInt(1, 10), n % 8 == 0 ? true : null);
    }

    /** Its key is {@code n + 1}, as Spring Data takes the key 0 for "not yet stored". */
    public static User user(int n) {
        SplittableRandom random = new SplittableRandom(n);
        return new User(
                n + 1L,
                any(NAMES, random),
                "user" + n + "@example.com",
                "org-" + n / ORG_SIZE,
                any(LOCALES, random),
                random.nextInt(18, 90),
                random.nextInt(5_000),
                random.nextLong(10_000_000),
                random.nextDouble(100),
                random.nextBoolean(),
                any(PLANS, random),
                Instant.ofEpochMilli(random.nextLong(1_500_000_000_000L, 1_800_000_000_000L)),
                null);
    }

    public static Order order(int n) {
        SplittableRandom random = new SplittableRandom(n);
        Address address = new Address(
                random.nextInt(1, 999) + " Harbour Street",
                any(CITIES, random),
                "" + random.nextInt(10_000, 99_999),
                "JP");
        List<LineItem> items = new ArrayList<>();
        for (int i = 0; i < 10; i++) {
            items.add(new LineItem(
                    "SKU-" + random.nextInt(100_000, 999_999), random.nextInt(1, 9), random.nextLong(100, 60_000)));
        }
        Map<String, String> labels = new LinkedHashMap<>();
        labels.put("channel", random.nextBoolean() ? "web" : "store");
        labels.put("coupon", "SAVE" + random.nextInt(50));
        labels.put("gift", random.nextBoolean() ? "yes" : "no");
        return new Order(n, random.nextLong(1_000_000), address, items, labels);
    }

    private static <T> T any(List<T> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
