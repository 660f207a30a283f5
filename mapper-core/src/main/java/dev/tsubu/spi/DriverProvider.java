package dev.tsubu.spi;

import java.time.Clock;
import java.util.Set;

/** Opens drivers by URI scheme. Found through {@link java.util.ServiceLoader}. */
public interface DriverProvider {
    /** Returns the schemes that this provider opens, in lower case. */
    Set<String> schemes();

    /** Returns the options of a scheme, apart from those of every store. The mapper refuses any other. */
    Set<String> options(String scheme);

    /**
     * Opens a driver. A server that is down is no error here: calls fail until it is back.
     *
     * @param clock the time for a driver that expires keys itself
     * @throws IllegalArgumentException if the URI does not fit the scheme
     */
    Driver open(StoreUri uri, Clock clock);
}
