package dev.tsubu.drip.internal.spi;

import java.net.PasswordAuthentication;
import java.util.Set;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Opens the backends of some URI schemes. Found through {@link java.util.ServiceLoader}. */
public interface BackendProvider {
    /** Returns the schemes, in lower case. */
    Set<String> schemes();

    /** Returns the names of the options that it takes besides {@code timeout}. Others are refused before it is asked. */
    Set<String> options();

    /** Opens a backend, or throws {@link IllegalArgumentException} if the URI is malformed. */
    Backend open(DripUri uri);

    /** Opens a backend with what a URI cannot hold. Only Redis takes these; any other provider refuses. */
    default Backend open(
            DripUri uri, @Nullable SSLContext tls, @Nullable Supplier<PasswordAuthentication> credentials) {
        throw new IllegalArgumentException(
                "An SSLContext or a supplier of credentials is for a Drip on Redis, not for the scheme "
                        + uri.scheme());
    }
}
