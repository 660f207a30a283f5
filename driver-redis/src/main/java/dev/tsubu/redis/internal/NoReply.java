package dev.tsubu.redis.internal;

import org.jspecify.annotations.Nullable;

/**
 * Stands in for the reply that a command did not get.
 *
 * @param sent whether the command may have reached the server
 * @param message what went wrong with which server
 * @param cause the failure underneath, if there is one
 */
record NoReply(boolean sent, String message, @Nullable Throwable cause) {}
