package dev.tsubu.drip.contract;

import dev.tsubu.drip.Drip;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What every backend must do. Each test of a subclass runs on each {@link Store}, with an empty stream. */
@ParameterizedClass(name = "{0}")
@MethodSource("dev.tsubu.drip.contract.Store#chosen")
abstract class DripContract {
    @Parameter
    Store store;

    @TempDir
    Path directory;

    Drip drip;

    private final Deque<AutoCloseable> resources = new ArrayDeque<>();

    @BeforeEach
    final void open() {
        drip = open("main");
    }

    /** Opens another stream on the same backend. */
    final Drip open(String name) {
        return store.open(directory.resolve(name), resources);
    }

    /** Closes the Drip, with its server if it has its own, and opens it again. */
    final void reopen() throws Exception {
        close();
        open();
    }

    @AfterEach
    final void close() throws Exception {
        while (!resources.isEmpty()) {
            resources.pop().close();
        }
    }
}
