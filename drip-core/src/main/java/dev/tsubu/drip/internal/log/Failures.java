package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.DripCorruptException;
import dev.tsubu.drip.DripOutcomeUnknownException;
import dev.tsubu.drip.DripUnavailableException;
import java.io.IOException;

/** The wording of the file log's exceptions. */
final class Failures {
    private Failures() {}

    static DripCorruptException damaged(String directory, String file, long offset, String why) {
        return new DripCorruptException(
                "The Drip in " + directory + " is damaged in " + file + " at offset " + offset + ": " + why
                        + ". To copy every intact entry into a new directory, run tsubu drip salvage",
                null);
    }

    static DripUnavailableException noDrip(String directory) {
        return new DripUnavailableException("There is no Drip in " + directory, null);
    }

    static DripUnavailableException unavailable(String action, String directory, IOException cause) {
        return new DripUnavailableException(
                "Cannot " + action + " the Drip in " + directory + ": " + describe(cause), cause);
    }

    static DripOutcomeUnknownException unknown(String directory, Throwable cause) {
        return new DripOutcomeUnknownException(
                "A write to the Drip in " + directory + " failed (" + describe(cause)
                        + "); it may or may not be there once the Drip is opened again",
                cause);
    }

    static DripOutcomeUnknownException notErased(String directory, IOException cause) {
        return new DripOutcomeUnknownException(
                "A compaction of the Drip in " + directory + " could not erase the files that it no longer needs ("
                        + describe(cause) + "); they may hold dropped entries until the next open erases them",
                cause);
    }

    static DripUnavailableException needsReopening(String directory, Throwable cause) {
        return new DripUnavailableException(
                "The Drip in " + directory + " must be closed and opened again after a failed write: "
                        + describe(cause),
                cause);
    }

    private static String describe(Throwable cause) {
        // The message of most subclasses is only a path: their name is the reason.
        return cause.getClass() == IOException.class ? String.valueOf(cause.getMessage()) : cause.toString();
    }
}
