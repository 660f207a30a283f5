package dev.tsubu.cli.command;

import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.internal.lock.LockFile;
import dev.tsubu.internal.schema.ModelDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --schema} option. */
public final class SchemaOption {
    @Option(
            names = {"-s", "--schema"},
            paramLabel = "LOCK",
            description =
                    "The application's schema lock, such as tsubu.lock, which gives columns their names and types.")
    @Nullable
    Path file;

    private @Nullable Map<String, ModelDescriptor> models;

    /** Returns the lock's models by name; none without the option. */
    public Map<String, ModelDescriptor> models() {
        if (models == null) {
            if (file != null && Files.isDirectory(file)) {
                throw new Failure(Exit.REFUSED, file + " is a directory, not a schema lock");
            }
            models = file == null ? Map.of() : LockFile.read(file).models();
        }
        return models;
    }

    /** Checks a model's name, and returns its descriptor, or null without the option. */
    @Nullable
    ModelDescriptor model(String name) {
        if (!name.matches("[A-Za-z0-9_.-]+")) {
            throw new Failure(
                    Exit.USAGE,
                    "'" + name + "' is not a model's name, which has only letters, digits and _ . -"
                            + " A namespace goes in the URI, as ?namespace=shop/");
        }
        ModelDescriptor model = models().get(name);
        if (file != null && model == null) {
            throw new Failure(
                    Exit.USAGE,
                    file + " has no model '" + name + "'; it has "
                            + (models().isEmpty() ? "none" : String.join(", ", models().keySet())));
        }
        return model;
    }
}
