package dev.tsubu.internal.store;

import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.WatchSupport;
import java.util.Collection;
import java.util.Set;

/** Tells what one table's store can do, and refuses the rest in words that name an alternative. */
public final class Features {
    private final String table;
    private final Driver driver;
    private final Set<Capability> capabilities;
    private final Settings settings;

    Features(String table, Driver driver, Settings settings) {
        this.table = table;
        this.driver = driver;
        this.capabilities = driver.capabilities();
        this.settings = settings;
    }

    boolean has(Capability capability) {
        return capabilities.contains(capability);
    }

    public boolean can(Collection<Capability> needs) {
        return capabilities.containsAll(needs);
    }

    /** Refuses {@code feature}, such as {@code scan} or {@code @Ttl}, unless the driver can do all that it needs. */
    public void require(String feature, Collection<Capability> needs) {
        for (Capability need : needs) {
            if (!capabilities.contains(need)) {
                throw refusal(
                        feature, "the " + driver.name() + " driver does not support " + need + "; " + instead(need));
            }
        }
    }

    /** Refuses a feature that needs the mapper's negative map keys, unless the format has them. */
    public void requireNativeFormat(String feature) {
        if (!settings.format().isNative()) {
            throw refusal(feature, "rows of format=" + settings.format() + " cannot hold it; use the native format");
        }
    }

    /** Returns the driver's watches, or refuses a near cache. */
    public WatchSupport watches() {
        if (driver instanceof WatchSupport watches && watches.canWatch()) {
            return watches;
        }
        throw refusal(
                "NearCache",
                "the " + driver.name() + " driver is not told of changes to rows; read the table itself, or use Redis");
    }

    private UnsupportedByStoreException refusal(String feature, String reason) {
        return new UnsupportedByStoreException("Cannot use " + feature + " on table '" + table + "': " + reason);
    }

    private static String instead(Capability missing) {
        return switch (missing) {
            case INSERT -> "create rows with put, or use memcached, Redis or Drip";
            case COMPARE_AND_SET, COMPARE_AND_DELETE -> "use put and delete, or memcached, Redis or Drip";
            case EXPIRY -> "use memcached, Redis, Drip, or kumofs with expiry=true";
            case FLAGS -> "use memcached";
            case SCAN, KEEP_EXPIRY, ORDERED_SETS -> "read by key, or use Redis or Drip";
            case HISTORY -> "use Drip";
            case ATOMIC_COMMIT, TOUCH -> "use Redis or Drip";
        };
    }
}
