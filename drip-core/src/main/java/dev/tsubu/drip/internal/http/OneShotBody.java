package dev.tsubu.drip.internal.http;

import java.io.IOException;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.ByteBuffer;
import java.util.concurrent.Flow;
import java.util.concurrent.SubmissionPublisher;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A request's body that leaves at most once, whatever the HTTP client's retry settings, and knows whether it has. The
 * client asks for it only once connected, so this tells "not sent" from "outcome unknown" where exceptions do not.
 */
final class OneShotBody implements BodyPublisher {
    private final BodyPublisher bytes;
    private final AtomicBoolean taken = new AtomicBoolean();

    OneShotBody(byte[] body) {
        bytes = BodyPublishers.ofByteArray(body);
    }

    /** Returns true if no byte of the body has been sent, and makes sure that none will be. */
    boolean withdraw() {
        return !taken.getAndSet(true);
    }

    @Override
    public long contentLength() {
        return bytes.contentLength();
    }

    @Override
    public void subscribe(Flow.Subscriber<? super ByteBuffer> subscriber) {
        if (withdraw()) {
            bytes.subscribe(subscriber);
        } else {
            SubmissionPublisher<ByteBuffer> failed = new SubmissionPublisher<>(Runnable::run, 1);
            failed.closeExceptionally(new IOException("The request was withdrawn, or has been sent once"));
            failed.subscribe(subscriber);
        }
    }
}
