package dev.tsubu.it.lock;

import static dev.tsubu.LockModes.verifyAsCi;
import static dev.tsubu.LockModes.verifyAsDeveloper;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tsubu.Mapper;
import dev.tsubu.Schema;
import dev.tsubu.SchemaMismatchException;
import dev.tsubu.it.CompiledModels;
import dev.tsubu.it.CompiledModels.Compiled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SchemaChangesTest {
    private static CompiledModels compiled;

    @TempDir
    Path folder;

    static List<Change> compatible() throws IOException {
        return Change.readAll("compatible.txt");
    }

    static List<Change> incompatible() throws IOException {
        return Change.readAll("incompatible.txt");
    }

    @BeforeAll
    static void compileEveryRelease(@TempDir Path classes) throws IOException {
        compiled = new CompiledModels(
                Stream.concat(compatible().stream(), incompatible().stream())
                        .flatMap(change -> change.releases().stream())
                        .toList(),
                classes);
    }

    @AfterAll
    static void unload() throws IOException {
        compiled.close();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("compatible")
    void aCompatibleChangeIsRecordedAndEachReleaseReadsTheOthersRows(Change change) throws Exception {
        List<String> releases = change.releases();

        Path lock = lockAfter(releases, change.title().contains("confirmed"));

        verifyAsCi(lock, schemas(releases.get(releases.size() - 1)));
        assertThat(releases).hasSizeGreaterThan(1);
        for (int i = 1; i < releases.size(); i++) {
            Compiled older = onlySharedModel(releases.get(i - 1));
            Compiled newer = onlySharedModel(releases.get(i));
            assertReads(newer, older, Samples.full(older.row()));
            assertReads(newer, older, Samples.withNulls(older.row()));
            assertReads(older, newer, Samples.full(newer.row()));
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("incompatible")
    void anIncompatibleChangeIsRefusedWithItsRemedy(Change change) throws Exception {
        int last = change.releases().size() - 1;
        Path lock = lockAfter(change.releases().subList(0, last), false);
        String locked = Files.readString(lock);
        Schema<?, ?>[] schemas = schemas(change.releases().get(last));

        SchemaMismatchException refusal =
                catchThrowableOfType(SchemaMismatchException.class, () -> verifyAsDeveloper(lock, schemas));

        assertThat(refusal).hasMessageStartingWith("The schemas break the lock " + lock);
        assertThat(refusal.getMessage().lines().filter(line -> line.startsWith("- ")))
                .map(line -> line.substring(2))
                .containsExactlyElementsOf(change.problems());
        assertThat(lock).hasContent(locked);
    }

    private Path lockAfter(List<String> releases, boolean confirm) throws Exception {
        Path lock = folder.resolve("tsubu.lock");
        for (String release : releases) {
            if (confirm && Files.exists(lock)) {
                confirmRenames(lock, schemas(release));
            }
            verifyAsDeveloper(lock, schemas(release));
        }
        return lock;
    }

    /** Makes the edits that the refusal asks for. */
    private static void confirmRenames(Path lock, Schema<?, ?>[] schemas) throws IOException {
        SchemaMismatchException refusal =
                catchThrowableOfType(SchemaMismatchException.class, () -> verifyAsDeveloper(lock, schemas));
        assertThat(refusal).isNotNull();
        Matcher edit =
                Pattern.compile("change '([^']+)' in the lock to '([^']+)'").matcher(refusal.getMessage());
        while (edit.find()) {
            Files.writeString(lock, Files.readString(lock).replace(edit.group(1), edit.group(2)));
        }
    }

    private static Schema<?, ?>[] schemas(String release) throws ReflectiveOperationException {
        List<Schema<?, ?>> schemas = new ArrayList<>();
        for (Compiled model : compiled.in(release)) {
            schemas.add(model.schema());
        }
        return schemas.toArray(Schema<?, ?>[]::new);
    }

    private static Compiled onlySharedModel(String release) throws ReflectiveOperationException {
        for (Compiled model : compiled.in(release)) {
            if (model.schema().name().equals("m")) {
                return model;
            }
        }
        throw new AssertionError("no model is named m in " + release);
    }

    private static void assertReads(Compiled reader, Compiled writer, Object row) throws ReflectiveOperationException {
        try (Mapper mapper = Mapper.open("memory:")) {
            Object stored = writer.open(mapper).put(row);

            List<Object> found = reader.open(mapper).scan().toList();

            assertThat(found).hasSize(1);
            Samples.assertAlike(stored, found.get(0));
        }
    }
}
