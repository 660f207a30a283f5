package dev.tsubu.memcached.internal;

import net.spy.memcached.compat.log.AbstractLogger;
import net.spy.memcached.compat.log.Level;
import net.spy.memcached.compat.log.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for spymemcached's logger, which writes to stderr. The system property that chooses another one would
 * also change the application's own clients.
 */
final class SilentLogger extends AbstractLogger {
    static final Logger INSTANCE = new SilentLogger();

    private SilentLogger() {
        super("dev.tsubu.memcached");
    }

    @Override
    public boolean isTraceEnabled() {
        return false;
    }

    @Override
    public boolean isDebugEnabled() {
        return false;
    }

    @Override
    public boolean isInfoEnabled() {
        return false;
    }

    @Override
    public void log(Level level, Object message, @Nullable Throwable cause) {
        // Every failure reaches its caller as an exception.
    }
}
