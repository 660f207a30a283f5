package dev.tsubu.drip.internal.log;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a lock file says of who has its directory open.
 *
 * @param pid the process
 * @param startMillis when it started, since ids are used again; 0 if the system does not tell
 * @param directory what tells the directory from its copies, which get this text too
 */
record LockOwner(long pid, long startMillis, String directory) {
    static final int MAX_BYTES = 16 << 10;

    private static final Pattern TEXT =
            Pattern.compile("(?s)process (\\d{1,18})\nstarted (\\d{1,18})\ndirectory (.*)\n");

    /** Linux gives a start as an offset from the boot, whose time two processes may round to different seconds. */
    private static final long START_SLACK_MILLIS = 1_000;

    /** Returns this process as the owner of the directory with this real path. */
    static LockOwner current(Path directory) throws IOException {
        // The file key, where there is one, stays the same when the directory is renamed or mounted elsewhere.
        Object identity = Objects.requireNonNullElse(
                Files.readAttributes(directory, BasicFileAttributes.class).fileKey(), directory);
        ProcessHandle self = ProcessHandle.current();
        return new LockOwner(self.pid(), startOf(self.info()), identity.toString());
    }

    static Optional<LockOwner> parse(String text) {
        Matcher match = TEXT.matcher(text);
        return match.matches()
                ? Optional.of(
                        new LockOwner(Long.parseLong(match.group(1)), Long.parseLong(match.group(2)), match.group(3)))
                : Optional.empty();
    }

    String text() {
        return "process " + pid + "\nstarted " + startMillis + "\ndirectory " + directory + "\n";
    }

    /** Returns whether this is a process other than the newcomer's that still runs, and owns the same directory. */
    boolean excludes(LockOwner newcomer) {
        return pid != newcomer.pid
                && startMillis != 0
                && directory.equals(newcomer.directory)
                && ProcessHandle.of(pid)
                        .map(ProcessHandle::info)
                        // A killed process stays listed until its parent collects it, but without a command.
                        .filter(info -> info.commandLine().isPresent())
                        .filter(info -> Math.abs(startOf(info) - startMillis) <= START_SLACK_MILLIS)
                        .isPresent();
    }

    private static long startOf(ProcessHandle.Info process) {
        return process.startInstant().map(Instant::toEpochMilli).orElse(0L);
    }
}
