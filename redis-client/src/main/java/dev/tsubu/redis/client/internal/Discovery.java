package dev.tsubu.redis.client.internal;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The answer to "who is master?", which any of several servers can give. They are asked in the background, one round at
 * a time, and only while the client is in use.
 */
final class Discovery<T> {
    private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(10);
    /** A server that is silent for this long may be frozen, so the next is asked as well. */
    private static final long HEDGE_MILLIS = 100;
    /** While a master is down every call wants a new round, which must not swamp the servers that are left. */
    private static final Duration ROUND_GAP = Duration.ofMillis(50);

    private final String subject;
    private final Duration maxAge;
    private final Supplier<List<Node>> informants;
    private final BiFunction<Node, TimeLimit, T> question;

    private volatile @Nullable T answer;
    private volatile TimeLimit expiry = TimeLimit.PASSED;

    // Guarded by this.
    private @Nullable CompletableFuture<T> nextRound;
    private boolean running;

    // Used by one round at a time.
    private TimeLimit earliestRound = TimeLimit.PASSED;
    private @Nullable Node lastInformant;

    Discovery(
            String subject, Duration maxAge, Supplier<List<Node>> informants, BiFunction<Node, TimeLimit, T> question) {
        this.subject = subject;
        this.maxAge = maxAge;
        this.informants = informants;
        this.question = question;
    }

    /** Returns the last answer, and waits only if there has never been one. */
    T current(TimeLimit limit) {
        T known = answer;
        if (known == null) {
            return fresh(limit);
        }
        if (expiry.hasPassed()) {
            expiry = TimeLimit.after(maxAge);
            askSoon();
        }
        return known;
    }

    @Nullable
    T last() {
        return answer;
    }

    /** Returns the answer of a round that begins after this call. */
    @SuppressWarnings("UnusedException") // GaveUp has nothing to tell.
    T fresh(TimeLimit limit) {
        try {
            return Background.await(nextRound(), limit);
        } catch (GaveUp e) {
            throw new RedisException(GaveUp.explain(subject));
        } catch (ExecutionException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new RedisException(
                    RedisException.Kind.UNAVAILABLE, subject + " cannot be reached. " + cause.getMessage(), cause);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // If the round fails, the last answer stands.
    void askSoon() {
        nextRound();
    }

    private synchronized Future<T> nextRound() {
        if (nextRound == null) {
            nextRound = new CompletableFuture<>();
        }
        if (!running) {
            Background.start(this::runRounds);
            running = true;
        }
        return nextRound;
    }

    private void runRounds() {
        while (isRoundWanted()) {
            LockSupport.parkNanos(earliestRound.remainingNanos());
            CompletableFuture<T> round = takeRound();
            try {
                T found = askAround();
                expiry = TimeLimit.after(maxAge);
                answer = found;
                round.complete(found);
            } catch (ExecutionException e) {
                round.completeExceptionally(e.getCause() == null ? e : e.getCause());
            } catch (InterruptedException | RuntimeException | Error e) {
                round.completeExceptionally(e);
            }
            earliestRound = TimeLimit.after(ROUND_GAP);
        }
    }

    private synchronized boolean isRoundWanted() {
        running = nextRound != null;
        return running;
    }

    private synchronized CompletableFuture<T> takeRound() {
        CompletableFuture<T> round = requireNonNull(nextRound);
        nextRound = null;
        return round;
    }

    private T askAround() throws ExecutionException, InterruptedException {
        List<Node> nodes = Dialer.startingWith(lastInformant, informants.get());
        CompletionService<Map.Entry<Node, T>> answers = new ExecutorCompletionService<>(Background::start);
        int asked = 0;
        int failed = 0;
        while (true) {
            if (asked < nodes.size()) {
                Node node = nodes.get(asked++);
                var unused =
                        answers.submit(() -> Map.entry(node, question.apply(node, TimeLimit.after(ANSWER_TIMEOUT))));
            }
            Future<Map.Entry<Node, T>> done = answers.poll(HEDGE_MILLIS, TimeUnit.MILLISECONDS);
            try {
                if (done != null) {
                    lastInformant = done.get().getKey();
                    return done.get().getValue();
                }
            } catch (ExecutionException e) {
                if (++failed == nodes.size()) {
                    throw e;
                }
            }
        }
    }
}
