package dev.tsubu.it.lock;

import dev.tsubu.SchemaLock;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The test that an application writes. */
class CheckedInLockTest {
    @Test
    void schemasKeepTheirLock() {
        SchemaLock.verify(Path.of("src/test/tsubu.lock"), UserTable.SCHEMA, CartTable.SCHEMA);
    }
}
