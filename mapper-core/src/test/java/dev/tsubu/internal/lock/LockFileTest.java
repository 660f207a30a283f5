package dev.tsubu.internal.lock;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import dev.tsubu.SchemaMismatchException;
import dev.tsubu.internal.schema.ColumnDescriptor;
import dev.tsubu.internal.schema.ModelDescriptor;
import dev.tsubu.internal.schema.StoredKey;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LockFileTest {
    @TempDir
    Path folder;

    private Path file;
    private String golden;

    @BeforeEach
    void copyTheGoldenLock() throws IOException {
        file = folder.resolve("tsubu.lock");
        try (InputStream in = LockFileTest.class.getResourceAsStream("format-1.lock")) {
            Files.copy(in, file);
        }
        golden = Files.readString(file);
    }

    @Test
    void writesTheGoldenLockBackAsItWas() {
        Path copy = folder.resolve("new/folder/copy.lock");

        LockFile.read(file).write(copy);

        assertThat(copy).hasSameBinaryContentAs(file);
        assertThat(copy.getParent().toFile().list()).containsExactly("copy.lock");
    }

    @Test
    void writesSealedTypesBackAsTheyWere() throws IOException {
        String withSealed = golden + """
                sealed Place
                  subtype Other #0 embedded Address unknown
                  subtype Home #1 embedded Address
                  removed subtype Office #2
                  retired #3
                """;
        Files.writeString(file, withSealed);

        assertThat(LockFile.read(file).print()).isEqualTo(withSealed);
    }

    @Test
    void describesEachModelWithoutItsRemovedColumns() {
        assertThat(LockFile.read(file).models()).containsOnlyKeys("cart", "u");
        ModelDescriptor user = LockFile.read(file).models().get("u");

        assertThat(user.row().columns())
                .map(ColumnDescriptor::name)
                .containsExactly("org", "id", "email", "home", "role", "until");
        assertThat(user.keyColumns()).map(ColumnDescriptor::name).containsExactly("org", "id");
        assertThat(user.stripKeys()).isTrue();
        assertThat(user.ttl()).isEqualTo(Duration.ofHours(1));
        assertThat(user.expiresAt()).isEqualTo(new StoredKey.Name("until"));
        assertThat(user.indexes()).hasSize(2);
    }

    static List<Named<UnaryOperator<String>>> waysToSave() {
        return List.of(
                named("CR LF", text -> text.replace("\n", "\r\n")),
                named("CR", text -> text.replace("\n", "\r")),
                named("byte order mark", text -> "\uFEFF" + text),
                named("blank lines", text -> "\n" + text.replace("\n", "\n \n")),
                named("trailing spaces", text -> text.replace("\n", " \t\n")),
                named("tabs", text -> text.replace("\n  ", "\n\t")),
                named("comments", text -> text.replace("\n  ", "\n  # why\n  ")),
                named("no last line feed", String::strip));
    }

    @ParameterizedTest
    @MethodSource("waysToSave")
    void readsTheSameHoweverItWasSaved(UnaryOperator<String> save) throws IOException {
        Files.writeString(file, save.apply(golden));

        assertThat(LockFile.read(file).print()).isEqualTo(golden);
    }

    @ParameterizedTest
    @ValueSource(strings = {"<<<<<<< HEAD", "||||||| base", "=======", ">>>>>>> topic"})
    void namesTheLineOfAConflictMarker(String marker) throws IOException {
        assertRefused(golden.replace("  ttl", marker + "\n  ttl"), "line 14: a merge conflict is unresolved");
    }

    @Test
    void namesTheLineWhereTwoBranchesTookOneId() throws IOException {
        assertRefused(golden.replace("home #2", "home #1"), "line 11: #1 is already in use on an earlier line");
    }

    @Test
    void refusesAModelThatIsListedTwice() throws IOException {
        assertRefused(golden.replace("model cart", "model u"), "line 7: the model u is listed twice");
    }

    @Test
    void refusesAFileOfAnotherKind() throws IOException {
        assertRefused("{}", "line 1: expected 'tsubu-lock 1', found \"{}\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void readsUtf16(Charset charset) throws IOException {
        Files.writeString(file, "\uFEFF" + golden.replace("\n", "\r\n"), charset);

        assertThat(LockFile.read(file).print()).isEqualTo(golden);
    }

    @Test
    void namesTheEncodingThatItNeeds() throws IOException {
        Files.writeString(file, golden.replace("GUEST", "INVITÉ"), ISO_8859_1);

        assertThatThrownBy(() -> LockFile.read(file)).hasMessageEndingWith("save it as UTF-8");
    }

    @Test
    void leavesNoDraftBehindWhenItCannotWrite() throws IOException {
        Path taken = Files.createDirectories(folder.resolve("taken/inner")).getParent();

        assertThatThrownBy(() -> LockFile.read(file).write(taken)).isInstanceOf(UncheckedIOException.class);

        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("tsubu.lock", "taken");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "links need privileges there")
    void writesThroughALink() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), file);

        LockFile.EMPTY.write(link);

        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent(LockFile.EMPTY.print());
    }

    private void assertRefused(String text, String problem) throws IOException {
        Files.writeString(file, text);

        assertThatThrownBy(() -> LockFile.read(file))
                .isInstanceOf(SchemaMismatchException.class)
                .hasMessageStartingWith("Cannot read the schema lock " + file + ": " + problem);
    }
}
