package dev.tsubu.driver.drip.internal;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Compactor;
import dev.tsubu.drip.Drip;
import dev.tsubu.spi.StoreUri;
import dev.tsubu.tuplespace.TupleSpace;
import java.time.Clock;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The option {@code keep}, of a mapper's URI or of {@code tsubu drip serve}'s.
 *
 * @param age how much history to keep; null for all
 */
public record Keep(@Nullable Duration age) {
    public static final String OPTION = "keep";

    static final Keep FOR_EVER = new Keep(null);

    private static final Pattern AGE = Pattern.compile("(\\d{1,9})(ms|s|m|h|d)");

    /** Reads the option, or throws {@link IllegalArgumentException} if it is malformed. */
    public static Keep of(StoreUri uri) {
        String text = uri.options().get(OPTION);
        return text == null ? FOR_EVER : new Keep(parseAge(text, "The option keep"));
    }

    /** Reads an age such as {@code 30d}, or throws an {@link IllegalArgumentException} that names {@code subject}. */
    public static Duration parseAge(String text, String subject) {
        Matcher age = AGE.matcher(text.equals("0") ? "0s" : text);
        if (!age.matches()) {
            throw new IllegalArgumentException(subject + " takes a number and d, h, m (minutes) or s, such as 30d");
        }
        long amount = Long.parseLong(age.group(1));
        return switch (age.group(2)) {
            case "ms" -> Duration.ofMillis(amount);
            case "s" -> Duration.ofSeconds(amount);
            case "m" -> Duration.ofMinutes(amount);
            case "h" -> Duration.ofHours(amount);
            default -> Duration.ofDays(amount);
        };
    }

    /** Returns the rules of tables and tuple spaces. Rows expire by {@code clock}. */
    public static CompactionRule rule(Clock clock) {
        return new TableRule(clock).or(TupleSpace.compactionRule());
    }

    /** Starts to compact the Drip, or to watch it if all history is kept. */
    public Compactor start(Drip drip, Clock clock) {
        return age == null ? Compactor.watch(drip, rule(clock)) : Compactor.start(drip, age, rule(clock));
    }
}
