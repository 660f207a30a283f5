package dev.tsubu.cli.console;

import dev.tsubu.ConflictException;
import dev.tsubu.CorruptRowException;
import dev.tsubu.MapperException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.drip.DripCorruptException;
import dev.tsubu.drip.DripException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** What ends a command with a message and an exit code, and no stack trace. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Exit exit;

    public Failure(Exit exit, String message) {
        super(message, null, false, false);
        this.exit = exit;
    }

    /** Returns what an exception means to the user, or null if it is a fault of this program. */
    public static @Nullable Failure of(Throwable thrown) {
        if (thrown instanceof Failure failure) {
            return failure;
        } else if (thrown instanceof UncheckedIOException io && io.getCause() != null) {
            return of(io.getCause());
        } else if (thrown instanceof NoSuchFileException e) {
            return new Failure(Exit.REFUSED, "There is no file " + e.getFile());
        } else if (thrown instanceof AccessDeniedException e) {
            return new Failure(Exit.REFUSED, "No permission to use " + e.getFile());
        } else if (thrown instanceof OutOfMemoryError) {
            return new Failure(Exit.UNAVAILABLE, "Out of memory. Give Java more, as in java -Xmx2g -jar tsubu.jar");
        }
        Exit exit = exitOf(thrown);
        return exit == Exit.BUG ? null : new Failure(exit, reasonOf(thrown));
    }

    /** Returns the failure of a command that has written nothing so far. */
    public static Failure beforeWriting(MapperException cause) {
        return new Failure(exitOf(cause), reasonOf(cause)).and("Nothing was written.");
    }

    /** Returns the failure of a command that refuses its input before it has written anything. */
    public static Failure refusal(String problem) {
        return new Failure(Exit.REFUSED, problem).and("Nothing was written.");
    }

    public static boolean isOutage(Throwable thrown) {
        return thrown instanceof StoreUnavailableException || thrown instanceof OutcomeUnknownException;
    }

    /** Returns a message without the mapper's word on its one call, which says nothing of a command's other calls. */
    public static String reasonOf(Throwable thrown) {
        return String.valueOf(thrown.getMessage())
                .replaceFirst("^\\w+ on table '[^']*' failed: ", "")
                .replaceFirst("\\. (No row was changed|The write may or may not have been applied)$", "");
    }

    public Exit exit() {
        return exit;
    }

    /** Returns this failure, followed by a sentence on what it has left. */
    public Failure and(String consequence) {
        return new Failure(exit, getMessage() + "\n" + consequence);
    }

    public static Exit exitOf(Throwable thrown) {
        if (thrown instanceof CorruptRowException || thrown instanceof DripCorruptException) {
            return Exit.DAMAGED;
        } else if (isOutage(thrown)
                || thrown instanceof ConflictException
                || thrown instanceof DripException
                || thrown instanceof IOException) {
            return Exit.UNAVAILABLE;
        } else if (thrown instanceof MapperException) {
            return Exit.REFUSED;
        }
        return thrown instanceof IllegalArgumentException ? Exit.USAGE : Exit.BUG;
    }
}
