package dev.tsubu;

import java.nio.file.Path;

/** Calls {@link SchemaLock} in either of its modes, whatever the variable CI says in this process. */
public final class LockModes {
    private LockModes() {}

    public static void verifyAsDeveloper(Path lock, Schema<?, ?>... schemas) {
        SchemaLock.verify(lock, false, schemas);
    }

    public static void verifyAsCi(Path lock, Schema<?, ?>... schemas) {
        SchemaLock.verify(lock, true, schemas);
    }
}
