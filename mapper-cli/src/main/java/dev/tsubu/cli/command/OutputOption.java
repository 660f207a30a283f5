package dev.tsubu.cli.command;

import dev.tsubu.cli.console.Action;
import dev.tsubu.cli.console.Console;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --output} option. */
final class OutputOption {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write to this file, in UTF-8 whatever the shell. A command that fails leaves it as it was.")
    @Nullable
    Path file;

    /** Runs a job that prints to the file, or without the option to standard output. */
    Exit run(Console console, Action job) throws IOException {
        if (file == null || file.toString().equals("-")) {
            return job.run(console);
        }
        if (Files.isDirectory(file)) {
            throw new Failure(Exit.REFUSED, file + " is a directory, not a file");
        }
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            // A rename would replace the pipe or the device.
            try (OutputStream out = Files.newOutputStream(file)) {
                return print(console.printingTo(out), job);
            }
        }
        return replace(Files.exists(file) ? file.toRealPath() : file.toAbsolutePath(), console, job);
    }

    // Under another name until it is whole, because a part of an export looks like a whole one.
    private static Exit replace(Path target, Console console, Action job) throws IOException {
        Path directory = target.getParent();
        if (directory == null || !Files.isDirectory(directory)) {
            throw new Failure(Exit.REFUSED, "There is no directory " + directory);
        }
        Path partial = Files.createTempFile(directory, "tsubu", ".partial");
        partial.toFile().deleteOnExit();
        try {
            Exit exit;
            try (FileOutputStream out = new FileOutputStream(partial.toFile())) {
                exit = print(console.printingTo(out), job);
                out.getFD().sync();
            } catch (Failure failure) {
                throw failure.and(target + " was not written.");
            }
            if (exit != Exit.NOT_FOUND) {
                keepPermissions(target, partial);
                Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
            }
            return exit;
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static Exit print(Console console, Action job) throws IOException {
        Exit exit = job.run(console);
        console.flush();
        return exit;
    }

    private static void keepPermissions(Path old, Path replacement) throws IOException {
        if (Files.exists(old) && Files.getFileAttributeView(old, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(replacement, Files.getPosixFilePermissions(old));
        }
    }
}
