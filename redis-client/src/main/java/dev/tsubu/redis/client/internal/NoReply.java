package dev.tsubu.redis.client.internal;

import org.jspecify.annotations.Nullable;

/**
 * Stands in for the reply that a command did not get.
 *
 * @param fate how far the command got
 * @param message what went wrong with which server
 * @param cause the failure underneath, if there is one
 */
record NoReply(Fate fate, String message, @Nullable Throwable cause) {
    enum Fate {
        /** It may have reached the server. */
        SENT,
        UNSENT,
        /** It was held back, because this server cannot run it safely. */
        WITHHELD
    }
}
