package dev.tsubu.cli.store;

import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.drip.Drip;
import dev.tsubu.driver.drip.internal.DripDriverProvider;
import dev.tsubu.spi.StoreUri;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a Drip is. Opening a directory creates it, which a command that only reads must not do. */
public final class DripPlace {
    // Not every colon ends a scheme: C:\data and backup-T09:30 are directories.
    private static final Pattern HAS_SCHEME = Pattern.compile("(?si)\\s*(drip(\\+[\\w-]+)?:|[\\w+.-]+://).*");

    private DripPlace() {}

    /** Returns an argument that is a Drip's URI or a plain directory as a URI. */
    public static String uriOf(String argument) {
        return HAS_SCHEME.matcher(argument).matches() ? argument : "drip:" + argument;
    }

    /** Returns the directory that a URI names, or null if it names anything else. */
    public static @Nullable Path directoryOf(StoreUri uri) {
        boolean local = uri.scheme().equals("drip") && uri.location().matches("(?s)drip:(?!//[^/]).+");
        return local ? Path.of(uri.path()) : null;
    }

    public static boolean isSameDirectory(StoreUri one, StoreUri other) throws IOException {
        Path first = directoryOf(one);
        Path second = directoryOf(other);
        return first != null && second != null && Files.exists(second) && Files.isSameFile(first, second);
    }

    /** Refuses a URI that names a directory in which there is no Drip. */
    public static void requireExisting(StoreUri uri) throws IOException {
        Path directory = directoryOf(uri);
        if (directory != null && !holdsDrip(directory)) {
            throw new Failure(Exit.UNAVAILABLE, "There is no Drip in " + directory.toAbsolutePath());
        }
    }

    /** Opens a Drip that exists. The URI may be that of {@code serve}, whose option {@code keep} is passed over. */
    public static Drip openExisting(String argument) throws IOException {
        StoreUri uri = StoreUri.parse(uriOf(argument));
        requireExisting(uri);
        return DripDriverProvider.openDrip(uri, option -> true);
    }

    static boolean holdsDrip(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            return false;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, "drip.{manifest,lock}")) {
            return files.iterator().hasNext();
        }
    }
}
