package dev.tsubu.it;

import dev.tsubu.spi.AtomicSupport;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.HistorySupport;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.ScanSupport;
import dev.tsubu.spi.TouchSupport;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Stands between a mapper and its driver, to count round trips or to act at one of them. */
@FunctionalInterface
public interface Tap {
    /**
     * Runs in place of each driver call that takes a deadline.
     *
     * @param subject the call's first argument
     */
    Object call(String method, Object subject, Supplier<Object> proceed);

    /** Taps a driver, and hides its steps of several operations: indexed writes are fenced, and a touch is a write. */
    static Driver on(Driver driver, Tap tap) {
        return showing(driver, tap, Stream.empty());
    }

    /** Taps a driver with all that it can do. */
    static Driver onAtomic(Driver driver, Tap tap) {
        return showing(driver, tap, Stream.of(AtomicSupport.class, TouchSupport.class));
    }

    /** Returns the driver as one that has no atomic commits. */
    static Driver fenced(Driver driver) {
        return on(driver, (method, subject, proceed) -> proceed.get());
    }

    private static Driver showing(Driver driver, Tap tap, Stream<Class<?>> more) {
        Class<?>[] parts = Stream.concat(
                        Stream.of(Driver.class, ScanSupport.class, OrderedSetSupport.class, HistorySupport.class), more)
                .filter(part -> part.isInstance(driver))
                .toArray(Class<?>[]::new);
        return (Driver) Proxy.newProxyInstance(Tap.class.getClassLoader(), parts, (proxy, method, arguments) -> {
            Supplier<Object> proceed = () -> invoke(driver, method, arguments);
            return arguments != null && arguments[arguments.length - 1] instanceof Deadline
                    ? tap.call(method.getName(), arguments[0], proceed)
                    : proceed.get();
        });
    }

    private static Object invoke(Driver driver, Method method, Object[] arguments) {
        try {
            return method.invoke(driver, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) e.getCause();
        } catch (IllegalAccessException e) {
            throw new LinkageError(method.getName(), e);
        }
    }
}
