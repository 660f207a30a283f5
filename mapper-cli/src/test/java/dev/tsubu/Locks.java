package dev.tsubu;

import java.nio.file.Path;

/** Writes a lock as an application's test does, but also under {@code CI=true}. */
public final class Locks {
    private Locks() {}

    public static Path write(Path file, Schema<?, ?>... schemas) {
        SchemaLock.verify(file, false, schemas);
        return file;
    }
}
