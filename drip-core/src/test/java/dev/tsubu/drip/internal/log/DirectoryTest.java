package dev.tsubu.drip.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.drip.CompactionRule;
import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripCorruptException;
import dev.tsubu.drip.DripUnavailableException;
import dev.tsubu.drip.Entry;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Opening, locking and naming real directories. */
class DirectoryTest {
    @TempDir
    Path directory;

    @Test
    void secondOpenInThisProcessIsRefusedAndLeavesOtherProcessesLockedOut() throws Exception {
        Path link = Files.createSymbolicLink(directory.resolve("link"), directory);
        URL classes = Drip.class.getProtectionDomain().getCodeSource().getLocation();
        try (Drip drip = Drip.open("drip:" + directory);
                URLClassLoader loader = new URLClassLoader(new URL[] {classes}, ClassLoader.getPlatformClassLoader())) {
            assertThatThrownBy(() -> Drip.open("drip:" + link))
                    .isInstanceOf(DripUnavailableException.class)
                    .hasMessageContaining("already open in this process");
            assertThatThrownBy(() -> Verifier.verify(directory)).hasMessageContaining("already open in this process");
            assertThatThrownBy(() -> loader.loadClass(Drip.class.getName())
                            .getMethod("open", String.class)
                            .invoke(null, "drip:" + directory))
                    .cause()
                    .hasMessageContaining("another class loader");

            assertThat(openInAnotherProcess(directory)).contains("already open in another process");
            assertThat(drip.write(new byte[1])).isPositive();
        }
        assertThat(openInAnotherProcess(directory)).isEqualTo("1 entries");
    }

    @Test
    void ownerThatCopiesItsDirectoryStillKeepsOthersOutOfItButNotOutOfTheCopy(@TempDir Path copy) throws Exception {
        try (Drip drip = Drip.open("drip:" + directory)) {
            drip.write(new byte[1]);
            // Closing drip.lock after reading it frees the operating system's lock.
            for (Path file : files()) {
                Files.copy(file, copy.resolve(file.getFileName()));
            }

            assertThat(openInAnotherProcess(directory))
                    .contains("already open in another process, with the id "
                            + ProcessHandle.current().pid());
            assertThat(openInAnotherProcess(copy)).isEqualTo("1 entries");
        }
    }

    @Test
    void lockFileThatNamesNoLivingOwnerKeepsNobodyOut() throws Exception {
        Process other = Logs.startJava(Holder.class, "drip:" + directory);
        assertThat(other.inputReader(UTF_8).readLine()).isEqualTo("open");
        Path lock = directory.resolve(DirectoryLock.FILE);
        LockOwner killed = LockOwner.parse(Files.readString(lock)).orElseThrow();
        other.destroyForcibly().waitFor();
        long living = ProcessHandle.current().parent().orElseThrow().pid();
        LockOwner idUsedAgain = new LockOwner(living, killed.startMillis() - 86_400_000, killed.directory());

        for (String text :
                List.of(killed.text(), idUsedAgain.text(), killed.text().substring(0, 9))) {
            Files.writeString(lock, text);
            Drip.open("drip:" + directory).close();
            assertThat(lock).isEmptyFile();
        }
    }

    @Test
    void killedOwnerThatItsParentHasNotCollectedKeepsNobodyOut() throws Exception {
        Process parent = new ProcessBuilder("sh", "-c", "sleep 600 & echo $!; exec sleep 600").start();
        ProcessHandle child = ProcessHandle.of(
                        Long.parseLong(parent.inputReader(UTF_8).readLine()))
                .orElseThrow();
        try {
            LockOwner self = LockOwner.current(directory);
            LockOwner owner = new LockOwner(
                    child.pid(), child.info().startInstant().orElseThrow().toEpochMilli(), self.directory());
            awaitUntil(() -> owner.excludes(self)
                    && !parent.info().commandLine().orElse("exec").contains("exec"));

            child.destroyForcibly();

            awaitUntil(() -> !owner.excludes(self));
            assertThat(child.isAlive()).as("still listed").isTrue();
        } finally {
            child.destroyForcibly();
            parent.destroyForcibly().waitFor();
        }
    }

    @Test
    void newDirectoryAndItsFilesArePrivate() throws IOException {
        directory = directory.resolve("new");
        writeAndCompact();

        assertThat(modeOf(directory)).isEqualTo("rwx------");
        assertThat(files()).extracting(DirectoryTest::modeOf).containsOnly("rw-------");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rw-------", "rw-r-----", "rw-rw-r--"})
    void newFilesTakeTheModeOfThoseThatAreThere(String mode) throws IOException {
        writeAndCompact();
        Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxr-x---"));
        for (Path file : files()) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
        }
        List<Path> before = files();

        writeAndCompact();

        assertThat(modeOf(directory)).isEqualTo("rwxr-x---");
        assertThat(files()).anyMatch(file -> !before.contains(file));
        assertThat(files()).extracting(DirectoryTest::modeOf).containsOnly(mode);
    }

    @Test
    void failedOpenFreesTheDirectory() throws IOException {
        Files.write(directory.resolve(Manifest.FILE), new byte[3]);
        assertThatThrownBy(() -> Drip.open("drip:" + directory)).isInstanceOf(DripCorruptException.class);
        Files.delete(directory.resolve(Manifest.FILE));

        try (Drip drip = Drip.open("drip:" + directory)) {
            assertThat(drip.lastKey()).isZero();
        }
    }

    @Test
    void pathIsTakenAsWrittenAndCreated() {
        Path nested = directory.resolve("my data/100%20+#@");

        Drip.open("drip://" + nested).close();

        assertThat(nested.resolve(Manifest.FILE)).exists();
    }

    @Test
    void filesOfOthersAreLeftAlone() throws IOException {
        Path notes = Files.writeString(directory.resolve("notes.segment"), "mine");
        try (Drip drip = Drip.open("drip:" + directory)) {
            drip.write(new byte[1]);
            drip.compact(Drip.END, CompactionRule.everything());
        }
        assertThat(notes).hasContent("mine");
    }

    @Test
    void fileInPlaceOfTheDirectoryIsNamed() throws IOException {
        Path file = Files.createFile(directory.resolve("file"));

        assertThatThrownBy(() -> Drip.open("drip:" + file))
                .isInstanceOf(DripUnavailableException.class)
                .hasMessageContainingAll(file.toString(), "NotDirectory");
    }

    @Test
    void verifyCreatesNothingWhereThereIsNoDrip() {
        assertThatThrownBy(() -> Verifier.verify(directory)).hasMessageContaining("There is no Drip in");
        assertThatThrownBy(() -> Verifier.verify(directory.resolve("typo")))
                .isInstanceOf(DripUnavailableException.class);

        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void malformedUriIsRefusedBeforeAnythingIsCreated() {
        Map.of(
                        "data",
                        "starts with a scheme",
                        "drip:",
                        "names a directory",
                        "drip://host/data",
                        "names a directory",
                        "drop:data",
                        "Unknown Drip scheme 'drop'",
                        "drip+redis://",
                        "tsubu-drip-redis",
                        "drip:" + directory + "?sync=never",
                        "always or os",
                        "drip:" + directory + "?synk=os",
                        "known are [sync, timeout]",
                        "drip:" + directory + "?sync=os&sync=os",
                        "twice",
                        "drip:" + directory + "?timeout=5",
                        "such as 500ms",
                        "drip:" + directory + "?sync",
                        "not name=value")
                .forEach((uri, message) -> assertThatThrownBy(() -> Drip.open(uri))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining(message));

        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void largestEntryIsReadBackAfterARebuild() throws IOException {
        byte[] value = new byte[Drip.MAX_VALUE_BYTES];
        new Random(1).nextBytes(value);
        String[] tags = IntStream.range(0, Drip.MAX_TAGS)
                .mapToObj(i -> (1_000 + i) + "\0".repeat(Drip.MAX_TAG_BYTES - 4))
                .toArray(String[]::new);
        try (Drip drip = Drip.open("drip:" + directory)) {
            drip.writeAt(Drip.MAX_KEY, value, tags);
            assertThatThrownBy(() -> drip.write(new byte[0])).hasMessageContaining("has used its last key");
        }
        Files.delete(directory.resolve(IndexSummary.FILE));

        try (Drip drip = Drip.open("drip:" + directory)) {
            assertThat(drip.head(1, tags[254]).equals(List.of(new Entry(Drip.MAX_KEY, value, List.of(tags)))))
                    .isTrue();
        }
    }

    private static void awaitUntil(BooleanSupplier condition) throws InterruptedException {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - start).isLessThan(Logs.PATIENCE.toNanos());
            Thread.sleep(5);
        }
    }

    private void writeAndCompact() {
        try (Drip drip = Drip.open("drip:" + directory)) {
            Logs.write(drip, 9);
            drip.compact(Drip.END, CompactionRule.superseded());
        }
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.toList();
        }
    }

    private static String modeOf(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    private static String openInAnotherProcess(Path directory) throws Exception {
        Process other = Logs.startJava(Opener.class, "drip:" + directory);
        try (InputStream output = other.getInputStream()) {
            return new String(output.readAllBytes(), UTF_8);
        } finally {
            other.destroyForcibly().waitFor();
        }
    }

    static final class Holder {
        public static void main(String[] arguments) throws IOException {
            try (Drip drip = Drip.open(arguments[0])) {
                System.out.println("open");
                System.in.transferTo(System.out);
                drip.write(new byte[0]);
            }
        }

        private Holder() {}
    }

    static final class Opener {
        public static void main(String[] arguments) {
            try (Drip drip = Drip.open(arguments[0])) {
                System.out.print(drip.head(9).size() + " entries");
            }
        }

        private Opener() {}
    }
}
