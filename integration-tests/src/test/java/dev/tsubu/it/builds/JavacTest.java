package dev.tsubu.it.builds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.it.Folder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import lombok.Getter;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The processor under javac's command line, where any warning fails the build. */
class JavacTest {
    private static Artifacts artifacts;

    @TempDir
    Path folder;

    @BeforeAll
    static void publish(@TempDir Path repository) throws IOException {
        artifacts = Artifacts.publishTo(repository);
    }

    @Test
    void buildsTheSameBytesAndRunsOnEitherPathInAnyLocale() throws Exception {
        Shop shop = Shop.copyTo(folder, Shop.currentJdk());

        compile(shop, "--module-path", "modular", "tr");
        shop.removeModuleInfo();
        compile(shop, "--class-path", "plain", "en");

        assertThat(shop.runMain("modular", artifacts)).isEqualTo(Shop.ORDER);
        assertThat(shop.runMain("plain", artifacts)).isEqualTo(Shop.ORDER);
        assertSame("plain", "modular", "");
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"--class-path", "--module-path"})
    void buildsAndRunsOnJdk25(String path) throws Exception {
        assertBuildsAndRuns(Shop.jdk25(), path);
    }

    @Test
    void seesWhatLombokAddsAfterIt() throws Exception {
        assertWorksBesideLombok(Shop.currentJdk(), false);
    }

    @Tag("slow")
    @Test
    void seesWhatLombokAddsBeforeIt() throws Exception {
        assertWorksBesideLombok(Shop.currentJdk(), true);
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void seesWhatLombokAddsOnJdk25(boolean lombokFirst) throws Exception {
        assertWorksBesideLombok(Shop.jdk25(), lombokFirst);
    }

    @Test
    void superclassInAnotherModuleNeedsToOpenOnlyToTheModel() throws Exception {
        Shop shop = Shop.copyTo(folder, Shop.currentJdk());
        shop.javac(
                "opens",
                List.of(
                        "--module-source-path",
                        "opens",
                        "--module-path",
                        artifacts.runtimePath(),
                        "-processorpath",
                        artifacts.processorPath(),
                        "-d",
                        "out"));
        String path = "out" + File.pathSeparator + artifacts.runtimePath();
        String advice =
                ". Add 'opens library to shop;' to module library, or run java with --add-opens library/library=shop";

        assertThat(shop.run(Folder.JAVA, "-p", path, "-m", "shop/shop.Main").lines())
                .containsExactly(
                        "Cannot decode a row of table 'visit': the constructor gave the final field 'stamp' another"
                                + " value, and the table cannot reach the fields of library.Stamp" + advice,
                        "Cannot use Main_CustomerTable: the table cannot reach the fields of library.Entity" + advice);
        assertThat(shop.run(Folder.JAVA, "-p", path, "--add-opens", "library/library=shop", "-m", "shop/shop.Main")
                        .lines())
                .containsExactly("1", "true");
    }

    @Tag("slow")
    @Test
    void jdksGenerateTheSameSource() throws Exception {
        compile(Shop.copyTo(folder, Shop.currentJdk()), "--module-path", "first", "en");
        compile(new Shop(folder, Shop.jdk25()), "--module-path", "second", "en");

        assertSame("first", "second", ".java");
    }

    private void assertSame(String first, String second, String suffix) throws IOException {
        assertThat(Shop.filesIn(folder.resolve(first)))
                .filteredOn(file -> file.toString().endsWith(suffix))
                .contains(Path.of("shop", "OrderTable.java"))
                .allSatisfy(file -> assertThat(folder.resolve(second).resolve(file))
                        .hasSameBinaryContentAs(folder.resolve(first).resolve(file)));
    }

    private void assertBuildsAndRuns(Path jdk, String path) throws Exception {
        Shop shop = Shop.copyTo(folder, jdk);
        if (path.equals("--class-path")) {
            shop.removeModuleInfo();
        }

        compile(shop, path, "out", "en");

        assertThat(shop.runMain("out", artifacts)).isEqualTo(Shop.ORDER);
    }

    private static void compile(Shop shop, String path, String output, String language) throws Exception {
        assertThat(shop.javac(
                        "src/main/java",
                        List.of(
                                "-J-Duser.language=" + language,
                                path,
                                artifacts.runtimePath(),
                                "-processorpath",
                                artifacts.processorPath(),
                                "-d",
                                output)))
                .isEmpty();
    }

    private void assertWorksBesideLombok(Path jdk, boolean lombokFirst) throws Exception {
        Shop shop = Shop.copyTo(folder, jdk);
        String lombok = Artifacts.home(Getter.class);
        String processors = lombokFirst
                ? lombok + File.pathSeparator + artifacts.processorPath()
                : artifacts.processorPath() + File.pathSeparator + lombok;

        shop.javac(
                "lombok",
                List.of(
                        "-cp",
                        artifacts.runtimePath() + File.pathSeparator + lombok,
                        "-processorpath",
                        processors,
                        "-d",
                        "out"));

        assertThat(shop.runMain("out", artifacts))
                .isEqualTo("84010902c3038205a16106a16204810708 t [100, [a], true] [100, [a]] [100, [a]] 0");
    }
}
