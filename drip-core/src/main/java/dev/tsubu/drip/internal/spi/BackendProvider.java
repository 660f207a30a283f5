package dev.tsubu.drip.internal.spi;

import java.util.Set;

/** Opens the backends of some URI schemes. Found through {@link java.util.ServiceLoader}. */
public interface BackendProvider {
    /** Returns the schemes, in lower case. */
    Set<String> schemes();

    /** Returns the names of the options that it takes besides {@code timeout}. Others are refused before it is asked. */
    Set<String> options();

    /** Opens a backend, or throws {@link IllegalArgumentException} if the URI is malformed. */
    Backend open(DripUri uri);
}
