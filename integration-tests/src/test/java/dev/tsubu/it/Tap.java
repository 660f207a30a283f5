package dev.tsubu.it;

import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.Driver;
import dev.tsubu.spi.HistorySupport;
import dev.tsubu.spi.OrderedSetSupport;
import dev.tsubu.spi.ScanSupport;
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

    static Driver on(Driver driver, Tap tap) {
        Class<?>[] parts = Stream.of(Driver.class, ScanSupport.class, OrderedSetSupport.class, HistorySupport.class)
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
