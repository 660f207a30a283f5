package dev.tsubu.drip.redis.internal;

import dev.tsubu.drip.DripClosedException;
import dev.tsubu.drip.DripCorruptException;
import dev.tsubu.drip.DripException;
import dev.tsubu.drip.DripInterruptedException;
import dev.tsubu.drip.DripOutcomeUnknownException;
import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.internal.spi.PagedBackend;
import dev.tsubu.drip.internal.spi.ServerLocation;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisAskDataException;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisNoScriptException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/** Runs commands within a timeout. A write is sent again only after Redis has said that it did not run it. */
final class Calls {
    private static final int CONNECTIONS_EACH = 16;
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    private static final Set<String> PASSING_ERRORS = Set.of("TRYAGAIN", "CLUSTERDOWN", "LOADING", "BUSY");

    /** Errors that come before a script's first write. */
    private static final Pattern REFUSAL =
            Pattern.compile("(OOM|READONLY|MISCONF|NOREPLICAS|MASTERDOWN|NOAUTH|NOPERM|DENIED|WRONGTYPE|DRIPFORMAT"
                    + "|ERR (Protocol error|max number of clients|unknown command))\\b");

    private final Settings settings;
    private final List<String> keys;
    private final Links links;
    private final Route route;

    // Apart, so that a write does not queue behind a crowd of readers that have just woken.
    private final Semaphore readers = new Semaphore(CONNECTIONS_EACH, true);
    private final Semaphore writers = new Semaphore(CONNECTIONS_EACH, true);

    private volatile boolean closed;

    Calls(Settings settings) {
        this.settings = settings;
        keys = settings.keys();
        links = new Links(settings);
        route = new Route(settings);
    }

    /** Runs a script. An interrupt from before the call does not stop it, so that a thread can still clean up. */
    List<?> run(Script script, List<?> arguments, Duration timeout) {
        Call call = new Call(script.changesStream(), timeout);
        Semaphore places = script.changesStream() ? writers : readers;
        boolean interrupted = Thread.interrupted();
        try {
            if (!places.tryAcquire(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
                throw call.unavailable("every connection stayed busy for " + timeout.toMillis() + " ms", null);
            }
            try {
                return call.run(link -> evaluate(call, link, script, arguments));
            } finally {
                places.release();
            }
        } catch (InterruptedException e) {
            throw PagedBackend.interrupted(e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Returns when there is an entry after a key, or when {@code wait}, which is at least 1 ms, has passed. */
    void awaitEntry(long after, Duration wait, Duration timeout) throws InterruptedException {
        CommandArguments read = new CommandArguments(Command.XREAD)
                .addObjects("COUNT", 1, "BLOCK", wait.toMillis(), "STREAMS", settings.key("log"), after + "-0");
        Call call = new Call(false, timeout.plus(wait));
        call.run(link -> call.send(link, read));
    }

    void close() {
        closed = true;
        links.close();
    }

    private List<?> evaluate(Call call, Link link, Script script, List<?> arguments) {
        try {
            return call.send(link, evaluation(Command.EVALSHA, script.sha(), arguments));
        } catch (JedisNoScriptException e) {
            return call.send(link, evaluation(Command.EVAL, script.source(), arguments));
        }
    }

    private CommandArguments evaluation(Command command, String script, List<?> arguments) {
        return new CommandArguments(command)
                .add(script)
                .add(keys.size())
                .addObjects(keys)
                .addObjects(arguments);
    }

    /** The attempts of one call. */
    private final class Call {
        private final boolean writes;
        private final Duration timeout;
        private final long end;
        private InetSocketAddress node = route.current();
        private boolean asking;
        private boolean sent;
        private int failures;

        Call(boolean writes, Duration timeout) {
            this.writes = writes;
            this.timeout = timeout;
            end = System.nanoTime() + timeout.toNanos();
        }

        List<?> run(Function<Link, List<?>> work) throws InterruptedException {
            while (true) {
                if (closed) {
                    throw new DripClosedException("The Drip is closed", null);
                }
                if (isLate()) {
                    throw unavailable(noReply(), null);
                }
                node = asking ? node : route.current();
                sent = false;
                try {
                    return links.use(node, end, link -> {
                        route.refresh(link);
                        return work.apply(link);
                    });
                } catch (JedisRedirectionException e) {
                    follow(e);
                } catch (JedisDataException e) {
                    afterError(e);
                } catch (JedisConnectionException e) {
                    afterBreak(e);
                }
            }
        }

        List<?> send(Link link, CommandArguments command) {
            sent = false;
            if (asking) {
                link.execute(new CommandArguments(Command.ASKING));
            }
            sent = true;
            return link.execute(command) instanceof List<?> reply ? reply : List.of();
        }

        DripException unavailable(String reason, @Nullable Throwable cause) {
            return new DripUnavailableException(describe(reason) + "; nothing was changed", cause);
        }

        private void follow(JedisRedirectionException redirection) throws InterruptedException {
            if (!settings.cluster()) {
                throw unavailable("it is a node of a cluster, which needs the scheme drip+redis-cluster", redirection);
            }
            // Nodes can point at each other while the news of a move spreads.
            pauseAfterSeveralFailures("the cluster kept redirecting it", redirection);
            node = Route.address(redirection.getTargetNode(), node);
            asking = redirection instanceof JedisAskDataException;
            if (!asking) {
                route.movedTo(node);
            }
        }

        private void afterError(JedisDataException error) throws InterruptedException {
            // Redis quotes the arguments of a command that it does not know, so neither they nor the cause go on.
            String reason = String.valueOf(error.getMessage()).replaceFirst("(?s),? with args.*| script: .*", "");
            String code = reason.split(" ", 2)[0];
            if (code.equals("DRIPCORRUPT")) {
                throw new DripCorruptException(describe(reason), null);
            }
            if (!PASSING_ERRORS.contains(code)) {
                throw writes && sent && !REFUSAL.matcher(reason).lookingAt()
                        ? unknown(reason, null)
                        : unavailable(reason, null);
            }
            asking = false;
            pauseAfterSeveralFailures(reason, null);
        }

        private void afterBreak(JedisConnectionException broken) throws InterruptedException {
            boolean interrupted = Thread.currentThread().isInterrupted();
            if (!interrupted) {
                // Whatever broke this connection may have silenced the others without closing them.
                links.discardIdle();
                route.failed(node);
            }
            String reason = interrupted ? "interrupted" : isLate() ? noReply() : String.valueOf(broken.getMessage());
            if (writes && sent) {
                throw unknown(reason, broken);
            }
            if (interrupted) {
                throw new DripInterruptedException(describe(reason), broken);
            }
            // A cluster is worth waiting for, since another node may take over.
            if (isLate() || (!settings.cluster() && failures > 0)) {
                throw unavailable(reason, broken);
            }
            asking = false;
            pauseAfterSeveralFailures(reason, broken);
        }

        private void pauseAfterSeveralFailures(String reason, @Nullable Throwable cause) throws InterruptedException {
            if (++failures > 3) {
                if (end - System.nanoTime() < 2 * PAUSE_NANOS) {
                    throw unavailable(reason, cause);
                }
                TimeUnit.NANOSECONDS.sleep(PAUSE_NANOS);
            }
        }

        private boolean isLate() {
            return end - System.nanoTime() <= 0;
        }

        private String noReply() {
            return "no reply within " + timeout.toMillis() + " ms";
        }

        private DripException unknown(String reason, @Nullable Throwable cause) {
            return new DripOutcomeUnknownException(describe(reason) + "; it may or may not have been applied", cause);
        }

        private String describe(String reason) {
            return (writes ? "A write to" : "A read of") + " the stream '" + settings.stream() + "' on Redis at "
                    + ServerLocation.text(node) + " failed: " + reason;
        }
    }
}
