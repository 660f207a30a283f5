package dev.tsubu.drip.internal.http;

import dev.tsubu.drip.DripClosedException;
import dev.tsubu.drip.DripException;
import dev.tsubu.drip.DripOutcomeUnknownException;
import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.internal.spi.DaemonThreads;
import dev.tsubu.drip.internal.spi.PagedBackend;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodySubscribers;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Carries a request to the server and its reply back, within a timeout that also covers a stalled body. */
@SuppressWarnings("CollectionUndefinedEquality") // Futures are meant to be told apart by identity.
final class Transport {
    private static final int MAX_POLLS_ON_THREADS = 16;
    private static final ExecutorService SENDERS = Executors.newCachedThreadPool(DaemonThreads.named("drip-http-call"));

    private final String server;
    private final String authorization;
    private final Map<Operation, URI> uris = new EnumMap<>(Operation.class);
    private final Set<CompletableFuture<Reply>> waitingPolls = ConcurrentHashMap.newKeySet();

    /** Null once closed: before Java 21, a client frees its connections only when it is garbage. */
    private volatile @Nullable Clients clients = new Clients(
            // Its steps never block, so none needs a hand-over to another thread.
            newClient().executor(Runnable::run).build(),
            newClient().executor(DaemonThreads.pool("drip-http-polls", 2)).build());

    /** A crowd of polls gets connections and threads of its own, so that no write queues behind it. */
    private record Clients(HttpClient calls, HttpClient polls) {}

    Transport(URI base, String token) {
        server = base.getAuthority();
        authorization = Wire.authorization(token);
        for (Operation operation : Operation.values()) {
            uris.put(operation, URI.create(base + operation.path()));
        }
    }

    /** Returns the server's reply, whatever its status. Only a call with a {@code wait} heeds interrupts and closing. */
    Reply exchange(Operation operation, byte[] request, Duration wait, Duration timeout) {
        long end = System.nanoTime() + wait.toNanos() + timeout.toNanos();
        boolean mayRetry = !operation.changesStream();
        while (true) {
            OneShotBody body = new OneShotBody(request);
            try {
                return attempt(operation, body, !wait.isZero(), end);
            } catch (TimeoutException e) {
                throw failure(operation, !body.withdraw(), "no reply within " + timeout.toMillis() + " ms", null);
            } catch (ExecutionException e) {
                // A kept connection may have died while idle.
                if (!mayRetry) {
                    Throwable cause = e.getCause();
                    throw failure(operation, !body.withdraw(), String.valueOf(cause), cause);
                }
                mayRetry = false;
            }
        }
    }

    /** Returns the exception for a call that failed, perhaps after it {@code reached} the stream. */
    DripException failure(Operation operation, boolean reached, String reason, @Nullable Throwable cause) {
        String message = describe(operation, reason);
        return reached && operation.changesStream()
                ? new DripOutcomeUnknownException(message + "; it may or may not have been applied", cause)
                : new DripUnavailableException(message + "; nothing was changed", cause);
    }

    String describe(Operation operation, String reason) {
        return "The call " + operation.path() + " to the Drip server at " + server + " failed: " + reason;
    }

    void close() {
        clients = null;
        waitingPolls.forEach(poll -> poll.cancel(false));
    }

    private Reply attempt(Operation operation, OneShotBody body, boolean waits, long end)
            throws ExecutionException, TimeoutException {
        Clients open = open();
        HttpRequest request = HttpRequest.newBuilder(uris.get(operation))
                .header("Authorization", authorization)
                .POST(body)
                .build();
        // The client completes its own future on the common pool, which the application may be keeping busy.
        CompletableFuture<Reply> reply = new CompletableFuture<>();
        BodyHandler<Boolean> handler = head -> {
            String result = head.headers().firstValue(Reply.RESULT_HEADER).orElse("");
            return BodySubscribers.mapping(
                    BodySubscribers.ofByteArray(),
                    bytes -> reply.complete(new Reply(head.statusCode(), result, bytes)));
        };
        HttpClient client = waits ? open.polls() : open.calls();
        Future<?> exchange = waits && waitingPolls.size() >= MAX_POLLS_ON_THREADS
                ? startWithoutThread(client, request, handler, reply)
                : startOnThread(client, request, handler, reply);
        try {
            return waits ? awaitPoll(reply, end) : awaitUninterruptibly(reply, end);
        } finally {
            if (!reply.isDone() || reply.isCancelled()) {
                exchange.cancel(true);
            }
        }
    }

    /** Starts an exchange that holds no thread while it waits. */
    @SuppressWarnings("FutureReturnValueIgnored") // The stage only passes a failure on.
    private static Future<?> startWithoutThread(
            HttpClient client, HttpRequest request, BodyHandler<?> handler, CompletableFuture<Reply> reply) {
        CompletableFuture<?> exchange = client.sendAsync(request, handler);
        exchange.whenComplete((response, failure) -> {
            if (failure != null) {
                reply.completeExceptionally(failure instanceof CompletionException ? failure.getCause() : failure);
            }
        });
        return exchange;
    }

    /** Starts an exchange on a pooled thread: with under three cores, {@code sendAsync} makes a thread each time. */
    private static Future<?> startOnThread(
            HttpClient client, HttpRequest request, BodyHandler<?> handler, CompletableFuture<Reply> reply) {
        return SENDERS.submit(() -> {
            try {
                client.send(request, handler);
            } catch (IOException | InterruptedException | RuntimeException e) {
                reply.completeExceptionally(e);
            }
        });
    }

    private Reply awaitPoll(CompletableFuture<Reply> reply, long end) throws ExecutionException, TimeoutException {
        waitingPolls.add(reply);
        try {
            open();
            return reply.get(end - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            throw PagedBackend.interrupted(e);
        } catch (CancellationException e) {
            throw new DripClosedException("The Drip was closed during the read", e);
        } finally {
            waitingPolls.remove(reply);
        }
    }

    private static Reply awaitUninterruptibly(Future<Reply> reply, long end)
            throws ExecutionException, TimeoutException {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return reply.get(end - System.nanoTime(), TimeUnit.NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private Clients open() {
        Clients open = clients;
        if (open == null) {
            throw new DripClosedException("The Drip is closed", null);
        }
        return open;
    }

    private static HttpClient.Builder newClient() {
        return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
    }
}
