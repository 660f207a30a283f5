package dev.tsubu;

import dev.tsubu.internal.lock.LockCheck;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Guards stored rows against changes to their models, by means of a checked-in file and one line in a unit test.
 *
 * <pre>{@code
 * SchemaLock.verify(Path.of("tsubu.lock"), UserTable.SCHEMA, OrderTable.SCHEMA);
 * }</pre>
 */
public final class SchemaLock {
    private SchemaLock() {}

    /**
     * Checks that {@code schemas} can share a store with the models that {@code lock} records, and records them.
     *
     * <p>The file is created if it is missing, and is replaced atomically after a compatible change. It keeps each id
     * and stored name that a model has lost, so that none is used again. When the environment variable {@code CI} is
     * {@code true}, the file is never written, and must be up to date.
     *
     * @param schemas every model of the file; give each group of models that is verified apart a file of its own
     * @throws SchemaMismatchException if a change would misread or orphan stored rows, listing each one with its
     *     remedy; if the file is malformed; or if it is missing or out of date under {@code CI=true}. The file is
     *     unchanged
     * @throws IllegalArgumentException if there are no schemas
     * @throws UncheckedIOException if the file cannot be read or written
     */
    public static void verify(Path lock, Schema<?, ?>... schemas) {
        verify(lock, Boolean.parseBoolean(System.getenv("CI")), schemas);
    }

    static void verify(Path lock, boolean frozen, Schema<?, ?>... schemas) {
        if (schemas.length == 0) {
            throw new IllegalArgumentException(
                    "Cannot verify " + lock + " against no schemas: pass each XTable.SCHEMA");
        }
        LockCheck.verify(lock, Arrays.stream(schemas).map(Schema::descriptor).toList(), frozen);
    }
}
