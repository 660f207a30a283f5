package dev.tsubu.testkit;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A server that is installed on this machine. */
final class LocalProcess implements ServerProcess {
    // The server dies when its standard input closes. Unlike a shutdown hook, that also works if the JVM is killed.
    private static final String UNTIL_INPUT_CLOSES = "exec 3<&0; (read -r _ <&3; kill -KILL $$) & exec \"$@\"";

    private final Process process;
    private final Path log;

    LocalProcess(Path program, List<String> arguments, Path directory) throws IOException {
        List<String> command = new ArrayList<>(List.of("sh", "-c", UNTIL_INPUT_CLOSES, "sh", program.toString()));
        command.addAll(arguments);
        log = directory.resolve("output.log");
        process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    static Optional<Path> find(String program) {
        // Debian puts nutcracker in /usr/sbin, which is only on root's PATH.
        String path = System.getenv("PATH") + File.pathSeparator + "/usr/sbin";
        return Stream.of(path.split(File.pathSeparator))
                .map(directory -> Path.of(directory, program).toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst();
    }

    @Override
    public boolean isAlive() {
        return process.isAlive();
    }

    @Override
    public String output() throws IOException {
        return Files.readString(log);
    }

    @Override
    public void signal(String name) throws IOException {
        Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start();
        if (kill.onExit().join().exitValue() != 0) {
            throw new IOException("Cannot send SIG" + name + " to process " + process.pid());
        }
    }

    @Override
    public void kill() throws IOException {
        process.getOutputStream().close();
        process.onExit().join();
    }
}
