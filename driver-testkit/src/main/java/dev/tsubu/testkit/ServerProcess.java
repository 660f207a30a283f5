package dev.tsubu.testkit;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One run of a server program. It ends with the JVM at the latest. */
interface ServerProcess {
    /** Runs a command in a directory: from the PATH if its program is there, else in a container. */
    static ServerProcess start(List<String> command, Path directory) throws IOException {
        Optional<Path> program = LocalProcess.find(command.get(0));
        return program.isPresent()
                ? new LocalProcess(program.get(), command.subList(1, command.size()), directory)
                : new ContainerProcess(command, directory);
    }

    boolean isAlive();

    /** Returns what the server has printed. */
    String output() throws IOException;

    /** Sends a signal, named without {@code SIG}. */
    void signal(String name) throws IOException;

    /** Ends the server as a crash would, and returns once it is gone. */
    void kill() throws IOException;
}
