package dev.tsubu.drip.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.tsubu.drip.DripCompactedException;
import dev.tsubu.drip.DripCorruptException;
import dev.tsubu.drip.DripException;
import dev.tsubu.drip.DripUnavailableException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * An HTTP reply.
 *
 * @param result the header that tells Drip's own replies from a proxy's, and names the kind of a failure; else empty
 * @param body lines if all went well, else a sentence
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
record Reply(int status, String result, byte[] body) {
    static final String RESULT_HEADER = "Drip-Result";
    static final String OK = "ok";
    static final String REFUSED = "refused";
    static final String COMPACTED = "compacted";
    static final String CORRUPT = "corrupt";
    static final String UNAVAILABLE = "unavailable";
    static final String UNKNOWN = "unknown";

    // The JDK's server keeps a buffer of twice the largest write for as long as the connection lives.
    private static final int WRITE_BYTES = 64 << 10;

    static Reply ok(List<Form> lines) {
        return new Reply(200, OK, FormCodec.encode(lines));
    }

    static Reply refused(int status, String cause) {
        return text(status, REFUSED, cause);
    }

    static Reply unavailable(String cause) {
        return text(503, UNAVAILABLE, cause);
    }

    static Reply stopping() {
        return unavailable("The server is stopping");
    }

    /** Returns the reply for a failure. One for lack of heap is also passed to the thread's handler, to end the JVM. */
    static Reply failed(Throwable failure) {
        if (failure instanceof OutOfMemoryError) {
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), failure);
        }
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof IllegalArgumentException) {
            return refused(400, message);
        } else if (failure instanceof DripCompactedException compacted) {
            return new Reply(410, COMPACTED, FormCodec.encode(List.of(new Form().add("horizon", compacted.horizon()))));
        } else if (failure instanceof DripUnavailableException) {
            return unavailable(message);
        } else if (failure instanceof DripCorruptException) {
            return text(500, CORRUPT, message);
        }
        return text(500, UNKNOWN, failure instanceof DripException ? message : failure.toString());
    }

    void sendTo(HttpExchange exchange) throws IOException {
        Headers headers = exchange.getResponseHeaders();
        headers.set(RESULT_HEADER, result);
        headers.set("Content-Type", "text/plain; charset=utf-8");
        // The JDK's server logs a warning if the reply to a HEAD has a length.
        int length = exchange.getRequestMethod().equals("HEAD") ? 0 : body.length;
        exchange.sendResponseHeaders(status, length == 0 ? -1 : length);
        OutputStream out = exchange.getResponseBody();
        for (int sent = 0; sent < length; sent += WRITE_BYTES) {
            out.write(body, sent, Math.min(WRITE_BYTES, length - sent));
        }
    }

    private static Reply text(int status, String result, String sentence) {
        return new Reply(status, result, (sentence + "\n").getBytes(UTF_8));
    }
}
