package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.internal.spi.Backend;
import dev.tsubu.drip.internal.spi.BackendProvider;
import dev.tsubu.drip.internal.spi.DripUri;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;

/** Opens {@code drip:path/to/dir}. The path is taken as written, with no percent-decoding. */
public final class FileLogProvider implements BackendProvider {
    /** For {@link java.util.ServiceLoader}. */
    public FileLogProvider() {}

    @Override
    public Set<String> schemes() {
        return Set.of("drip");
    }

    @Override
    public Set<String> options() {
        return Set.of("sync");
    }

    @Override
    public Backend open(DripUri uri) {
        boolean syncAlways = switch (uri.option("sync").orElse("always")) {
            case "always" -> true;
            case "os" -> false;
            default -> throw new IllegalArgumentException("The option sync must be always or os");
        };
        Path directory = directory(uri.location());
        try {
            return FileLog.open(LocalDisk.forWriting(directory), Settings.standard(syncAlways));
        } catch (IOException e) {
            throw Failures.unavailable("open", directory.toString(), e);
        }
    }

    private static Path directory(String location) {
        if (location.isEmpty() || (location.startsWith("//") && !location.startsWith("///"))) {
            throw new IllegalArgumentException("A drip: URI names a directory, as in drip:data or drip:/var/lib/app;"
                    + " for a server, use drip+http://");
        }
        return Path.of(location.startsWith("///") ? location.substring(2) : location);
    }
}
