package dev.tsubu.it.builds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.it.Folder;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kotlin's classes, built by Maven with kapt. */
@Tag("slow")
class KotlinTest {
    private static final String KOTLIN = "2.2.21";

    @Test
    void storesFieldsAndReadsDefaultArguments(@TempDir Path folder) throws Exception {
        Artifacts artifacts = Artifacts.publishTo(folder.resolve("published"));
        Shop.copyTo(folder, Shop.currentJdk());
        Folder project = new Folder(folder.resolve("kotlin"), Map.of("MAVEN_OPTS", "-XX:TieredStopAtLevel=1"));
        Path downloads = folder.resolve("local-repository");

        project.maven(
                downloads,
                "-Dtsubu.repository=" + artifacts.repository().toUri(),
                "-Dtsubu.version=" + artifacts.version(),
                "-Dkotlin.version=" + KOTLIN,
                "compile");
        Path library = Stream.of(downloads, Path.of(System.getProperty("localRepository")))
                .map(root -> root.resolve(
                        "org/jetbrains/kotlin/kotlin-stdlib/%1$s/kotlin-stdlib-%1$s.jar".formatted(KOTLIN)))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow();
        String path = String.join(File.pathSeparator, "target/classes", artifacts.runtimePath(), library.toString());

        assertThat(project.succeed(Folder.JAVA, "-cp", path, "shop.Main").out()).isEqualToNormalizingNewlines("""
                Customer(id=1, name=Ada, quota=100, tags=[new], greeting=Hello, Ada, sizes=[], homes={}) true
                Customer(id=1, name=Ada, quota=0, tags=[new], greeting=null, sizes=[M, S], \
                homes={a=[Address(city=Kyoto, country=JP)]}) hash of tea
                100 [M]
                Cannot decode column name of table 'customer': the row lacks this required column (at byte 1)
                true
                """);
    }
}
