package dev.tsubu.it.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A user's project is built, an embedded type changes, and it is built again without cleaning. */
@Tag("slow")
class BuildToolsTest {
    private static Artifacts artifacts;

    @TempDir
    Path folder;

    @BeforeAll
    static void publish(@TempDir Path repository) throws IOException {
        artifacts = Artifacts.publishTo(repository);
    }

    /** Before JDK 22 the processor reads class files itself, which it finds in another way in a module. */
    static Stream<Arguments> builds() {
        return Stream.of(Arguments.of(Shop.currentJdk(), true), Arguments.of(Shop.jdk25(), false));
    }

    @ParameterizedTest(name = "{0}, module: {1}")
    @MethodSource("builds")
    void mavenGeneratesTheCodecAgain(Path jdk, boolean module) throws Exception {
        Shop shop = shop(jdk, module);
        // The user's own local repository is only read, so that these jars do not stay in it.
        String[] maven = {
            Artifacts.CHECKOUT.resolve("mvnw").toString(),
            "-B",
            "-Dmaven.repo.local=" + folder.resolve("local-repository"),
            "-Dmaven.repo.local.tail=" + System.getProperty("localRepository"),
            "-Dtsubu.repository=" + artifacts.repository().toUri(),
            "-Dtsubu.version=" + artifacts.version(),
            "compile"
        };

        shop.run(maven);
        assertThat(shop.runMain("target/classes", artifacts)).isEqualTo(Shop.ORDER);

        shop.changeAddress();
        shop.run(maven);
        assertThat(shop.runMain("target/classes", artifacts)).isEqualTo(Shop.ORDER_AFTER_CHANGE);
    }

    @ParameterizedTest(name = "{0}, module: {1}")
    @MethodSource("builds")
    void gradleGeneratesOnlyThatCodecAgain(Path jdk, boolean module) throws Exception {
        Shop shop = shop(jdk, module);
        String[] gradle = {
            "gradle",
            "--no-daemon",
            "--info",
            "-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1",
            "-PtsubuRepository=" + artifacts.repository().toUri(),
            "-PtsubuVersion=" + artifacts.version(),
            "classes"
        };
        String classes = "build/classes/java/main";
        Path unrelated = folder.resolve(classes).resolve("shop/VisitTable.class");

        shop.run(gradle);
        assertThat(shop.runMain(classes, artifacts)).isEqualTo(Shop.ORDER);
        FileTime compiled = Files.getLastModifiedTime(unrelated);

        shop.changeAddress();
        assertThat(shop.run(gradle)).contains("Incremental compilation of");
        assertThat(shop.runMain(classes, artifacts)).isEqualTo(Shop.ORDER_AFTER_CHANGE);
        assertThat(Files.getLastModifiedTime(unrelated)).isEqualTo(compiled);
    }

    private Shop shop(Path jdk, boolean module) throws IOException {
        Shop shop = Shop.copyTo(folder, jdk);
        if (!module) {
            shop.removeModuleInfo();
        }
        return shop;
    }
}
