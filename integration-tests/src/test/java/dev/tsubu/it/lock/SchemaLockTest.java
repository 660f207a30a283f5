package dev.tsubu.it.lock;

import static dev.tsubu.LockModes.verifyAsCi;
import static dev.tsubu.LockModes.verifyAsDeveloper;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.SchemaLock;
import dev.tsubu.SchemaMismatchException;
import dev.tsubu.it.Folder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaLockTest {
    private Path lock;

    @BeforeEach
    void chooseAFile(@TempDir Path folder) {
        lock = folder.resolve("tsubu.lock");
    }

    @Test
    void writesTheGoldenLock() throws IOException {
        verifyAsDeveloper(lock, OldUserTable.SCHEMA, CartTable.SCHEMA);
        verifyAsDeveloper(lock, UserTable.SCHEMA, CartTable.SCHEMA);

        assertThat(lock).content(UTF_8).isEqualTo(golden());
    }

    @Test
    void leavesACurrentLockAsItWasSaved() throws IOException {
        String saved = "\uFEFF# ours\r\n" + golden().replace("\n", "\r\n");
        Files.writeString(lock, saved);

        verifyAsCi(lock, CartTable.SCHEMA, UserTable.SCHEMA);
        verifyAsDeveloper(lock, CartTable.SCHEMA, UserTable.SCHEMA, UserTable.SCHEMA);

        assertThat(lock).content(UTF_8).isEqualTo(saved);
    }

    @Test
    void ciRefusesALockThatIsOutOfDate() throws IOException {
        verifyAsDeveloper(lock, OldUserTable.SCHEMA, CartTable.SCHEMA);
        String old = Files.readString(lock);

        assertThatThrownBy(() -> verifyAsCi(lock, UserTable.SCHEMA, CartTable.SCHEMA))
                .isInstanceOf(SchemaMismatchException.class)
                .hasMessage("The schema lock " + lock + " is out of date for u, and is not written under CI=true."
                        + " Run this test without CI=true and commit the file.");

        assertThat(lock).hasContent(old);
    }

    @ParameterizedTest
    @CsvSource({"true, false", "True, false", "false, true", ", true"})
    void theVariableCiDecidesWhetherAMissingLockIsWritten(String ci, boolean written) throws Exception {
        ProcessBuilder java = new ProcessBuilder(
                        Folder.JAVA,
                        "-cp",
                        System.getProperty("java.class.path"),
                        VerifyCart.class.getName(),
                        lock.toString())
                .redirectErrorStream(true);
        java.environment().compute("CI", (name, inherited) -> ci);

        Process process = java.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertThat(process.waitFor()).as(output).isEqualTo(written ? 0 : 1);
        assertThat(Files.exists(lock)).isEqualTo(written);
        assertThat(output.contains("does not exist, and is not written under CI=true"))
                .isEqualTo(!written);
    }

    @Test
    void aModelMarkedAsRemovedMayBeLeftOutAndStillGuardsItsName() throws IOException {
        Files.writeString(lock, golden().replace("model u", "removed model u"));

        verifyAsCi(lock, CartTable.SCHEMA);

        assertThatThrownBy(() -> verifyAsDeveloper(lock, CartTable.SCHEMA, OldUserTable.SCHEMA))
                .hasMessageContaining("u.age uses id 3, which belonged to the removed 'age'");
        verifyAsDeveloper(lock, CartTable.SCHEMA, UserTable.SCHEMA);
        assertThat(lock).hasContent(golden());
    }

    @Test
    void refusesTwoSchemasOfOneName() {
        assertThatThrownBy(() -> verifyAsDeveloper(lock, OldUserTable.SCHEMA, UserTable.SCHEMA))
                .isInstanceOf(SchemaMismatchException.class)
                .hasMessageStartingWith("Two different schemas are named 'u'");

        assertThat(lock).doesNotExist();
    }

    @Test
    void refusesNoSchemas() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SchemaLock.verify(lock))
                .withMessageEndingWith("pass each XTable.SCHEMA");
    }

    private static String golden() throws IOException {
        try (InputStream in = SchemaLockTest.class.getResourceAsStream("golden.lock")) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    static final class VerifyCart {
        public static void main(String[] args) {
            SchemaLock.verify(Path.of(args[0]), CartTable.SCHEMA);
        }
    }
}
