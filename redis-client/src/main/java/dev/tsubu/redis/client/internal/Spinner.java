package dev.tsubu.redis.client.internal;

import java.util.function.BooleanSupplier;

/** What the threads of one pool do before they sleep. By default that is nothing. */
public interface Spinner {
    /** Lets threads sleep at once. */
    Spinner NONE = new Spinner() {};

    /** Gives the leader some looks for its reply, and returns whether one found it. */
    default boolean untilReply(BooleanSupplier look) {
        return false;
    }

    /** Gives another caller some looks at whether it has been woken. */
    default void untilWoken(BooleanSupplier woken) {}
}
