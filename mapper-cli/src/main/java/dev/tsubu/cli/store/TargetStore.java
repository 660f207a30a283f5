package dev.tsubu.cli.store;

import dev.tsubu.cli.console.Console;
import dev.tsubu.spi.StoreUri;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * The store that a command writes to, once it has checked its input. Opening a Drip's directory creates it, so until
 * then an empty Drip in a temporary directory stands in for a new one.
 */
public final class TargetStore implements AutoCloseable {
    private final StoreUri uri;
    private final Console console;
    private RawStore store;
    private @Nullable Path standIn;

    private TargetStore(StoreUri uri, Console console, RawStore store, @Nullable Path standIn) {
        this.uri = uri;
        this.console = console;
        this.store = store;
        this.standIn = standIn;
    }

    /** Opens a store, or throws {@link IllegalArgumentException} if the URI is wrong. It creates no directory there. */
    public static TargetStore open(String text, Console console) throws IOException {
        StoreUri uri = StoreUri.parse(text);
        Path directory = DripPlace.directoryOf(uri);
        if (directory == null || DripPlace.holdsDrip(directory)) {
            return new TargetStore(uri, console, RawStore.open(uri, console), null);
        }
        String options = text.contains("?") ? text.substring(text.indexOf('?')) : "";
        Path standIn = Files.createTempDirectory("tsubu");
        try {
            return new TargetStore(
                    uri, console, RawStore.open(StoreUri.parse("drip:" + standIn + options), console), standIn);
        } catch (RuntimeException e) {
            PathUtils.deleteDirectory(standIn);
            throw e;
        }
    }

    /** Returns another namespace of a store that is open, as a directory can be open only once. */
    public static TargetStore within(RawStore store, StoreUri uri, Console console) {
        return new TargetStore(uri, console, store.seenAs(uri), null);
    }

    /** Returns the store to check rows against. Its tables are of no use after {@link #forWriting()}. */
    public RawStore forChecking() {
        return store;
    }

    /** Returns the store itself, and creates it if it is a new directory. */
    public RawStore forWriting() throws IOException {
        if (standIn != null) {
            close();
            store = RawStore.open(uri, console);
        }
        return store;
    }

    @Override
    public void close() throws IOException {
        store.close();
        if (standIn != null) {
            PathUtils.deleteDirectory(standIn);
            standIn = null;
        }
    }
}
