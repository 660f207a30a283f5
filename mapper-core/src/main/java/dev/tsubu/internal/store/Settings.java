package dev.tsubu.internal.store;

import dev.tsubu.MapperListener;
import dev.tsubu.internal.format.Format;
import dev.tsubu.internal.format.KeyText;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What all tables of a mapper share. */
public record Settings(
        String namespace,
        Format format,
        Duration timeout,
        Clock clock,
        @Nullable MapperListener listener,
        OwnWrites ownWrites) {
    private static final int MAX_NAMESPACE = 200;

    /** Creates the settings of a new mapper, which has no near cache yet. */
    public Settings(String namespace, Format format, Duration timeout, Clock clock, @Nullable MapperListener listener) {
        this(namespace, format, timeout, clock, listener, new OwnWrites());
    }

    /** Returns the namespace if it can stand unescaped in a key of any store. */
    public static String checkNamespace(String namespace) {
        if (namespace.length() > MAX_NAMESPACE
                || namespace.chars().anyMatch(KeyText::isSpaceOrControl)
                || !KeyText.isWellFormed(namespace)) {
            throw new IllegalArgumentException("A namespace has at most " + MAX_NAMESPACE
                    + " characters, and no space, control character or unpaired surrogate");
        }
        return namespace;
    }
}
