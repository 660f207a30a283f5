package dev.tsubu.driver.drip;

import dev.tsubu.testkit.DriverContract;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class FileLogContractTest extends DriverContract {
    @TempDir
    static Path directory;

    @Override
    protected String uri() {
        return "drip:" + directory + "?sync=os";
    }
}
