package dev.tsubu.drip.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toUnmodifiableMap;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.tsubu.drip.internal.spi.Read;
import java.io.IOException;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes one exchange from its headers to its reply. */
final class RequestHandler implements HttpHandler {
    private static final Map<String, Operation> OPERATIONS =
            Arrays.stream(Operation.values()).collect(toUnmodifiableMap(Operation::path, operation -> operation));

    private final byte[] authorization;
    private final Answers answers;
    private final Polls polls;
    private final StallGuard stalls;

    /** Shared by the exchanges in progress, which may end on another thread than they began on. */
    private final StampedLock inProgress = new StampedLock();

    private volatile boolean stopped;

    RequestHandler(String authorization, Answers answers, Polls polls, StallGuard stalls) {
        this.authorization = authorization.getBytes(UTF_8);
        this.answers = answers;
        this.polls = polls;
        this.stalls = stalls;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        Operation operation = OPERATIONS.get(exchange.getRequestURI().getPath());
        Reply refusal = refusal(exchange, operation);
        byte[] body = refusal == null ? exchange.getRequestBody().readNBytes(Wire.MAX_BODY_BYTES + 1) : new byte[0];
        if (body.length > Wire.MAX_BODY_BYTES) {
            refusal = tooLarge();
        }
        stalls.end();
        long stamp = refusal != null || stopped ? 0 : inProgress.tryReadLock();
        if (stamp == 0) {
            // With a body left unread the JDK's server hangs up, and the client must not count on the connection.
            exchange.getResponseHeaders().set("Connection", "close");
            send(exchange, Objects.requireNonNullElseGet(refusal, Reply::stopping));
            return;
        }
        serve(Objects.requireNonNull(operation), body, reply -> {
            try {
                send(exchange, reply);
            } finally {
                inProgress.unlockRead(stamp);
            }
        });
    }

    /** Refuses further requests, and waits for those in progress. */
    void drain(Duration patience) throws InterruptedException {
        stopped = true;
        polls.stop();
        long unused = inProgress.tryWriteLock(patience.toNanos(), TimeUnit.NANOSECONDS);
    }

    private @Nullable Reply refusal(HttpExchange exchange, @Nullable Operation operation) {
        String given = exchange.getRequestHeaders().getFirst("Authorization");
        if (given == null || !MessageDigest.isEqual(given.getBytes(UTF_8), authorization)) {
            exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer");
            return Reply.refused(
                    401, "The token is missing or wrong; it goes in the header Authorization: Bearer TOKEN");
        }
        if (operation == null) {
            return Reply.refused(404, "Unknown path; known are " + new TreeSet<>(OPERATIONS.keySet()));
        }
        if (!exchange.getRequestMethod().equals("POST")) {
            exchange.getResponseHeaders().set("Allow", "POST");
            return Reply.refused(405, "Every call is a POST");
        }
        if (exchange.getRequestURI().getRawQuery() != null) {
            return Reply.refused(400, "Fields go in the body, not in the URL");
        }
        String length = exchange.getRequestHeaders().getFirst("Content-Length");
        return length != null && Long.parseLong(length) > Wire.MAX_BODY_BYTES ? tooLarge() : null;
    }

    private void serve(Operation operation, byte[] body, Consumer<Reply> replyTo) {
        Reply reply;
        try {
            List<Form> request = FormCodec.decode(body);
            List<Form> lines = answers.answer(operation, request);
            if (operation == Operation.READ && !Answers.hasEntries(lines)) {
                Read read = Answers.parseRead(request);
                if (!read.maxWait().isZero()) {
                    polls.park(read, replyTo);
                    return;
                }
            }
            reply = Reply.ok(lines);
        } catch (RuntimeException | OutOfMemoryError e) {
            reply = Reply.failed(e);
        }
        replyTo.accept(reply);
    }

    private void send(HttpExchange exchange, Reply reply) {
        stalls.begin();
        try (exchange) {
            reply.sendTo(exchange);
        } catch (IOException clientLeft) {
            // There is nobody to tell.
        } finally {
            stalls.end();
        }
    }

    private static Reply tooLarge() {
        return Reply.refused(413, "A body has at most " + Wire.MAX_BODY_BYTES + " bytes");
    }
}
