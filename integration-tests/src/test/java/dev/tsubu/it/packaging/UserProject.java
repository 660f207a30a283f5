package dev.tsubu.it.packaging;

import dev.tsubu.it.Folder;
import java.io.File;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A user's project, whose build file is the bare minimum around the lines under test. */
record UserProject(Folder folder) {

    /** Compiles with Maven, which may also fetch from the given repositories, and returns the class path. */
    String buildWithMaven(String lines, Path localRepository, Path... repositories) {
        String declared = Stream.of(repositories)
                .map(path ->
                        "<repository><id>" + path.getFileName() + "</id><url>" + path.toUri() + "</url></repository>")
                .collect(Collectors.joining());
        folder.write("pom.xml", """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>example</groupId><artifactId>example</artifactId><version>1</version>
                  <repositories>%s</repositories>
                %s
                </project>
                """.formatted(declared, lines));
        folder.maven(
                localRepository,
                "compile",
                "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
                "-Dmdep.outputFile=class-path");
        return "target/classes" + File.pathSeparator + folder.read("class-path");
    }

    /** Compiles with Gradle, which takes Tsubu from {@code repository} alone, and returns the class path. */
    String buildWithGradle(String lines, Path localRepository, String repository) {
        folder.write("settings.gradle.kts", "");
        folder.write("build.gradle.kts", """
                plugins { java }
                repositories {
                    %s
                    mavenCentral { content { excludeGroup("dev.tsubu") } }
                }
                %s
                tasks.register("classPath") {
                    dependsOn("classes")
                    val path = sourceSets["main"].runtimeClasspath
                    doLast { print(path.asPath) }
                }
                """.formatted(repository, lines));
        return folder.succeed(
                        "gradle",
                        "--no-daemon",
                        "-q",
                        "-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1",
                        "-Dmaven.repo.local=" + localRepository,
                        "classPath")
                .out();
    }

    /** Runs a main class with its arguments, until its JVM exits by itself. */
    Folder.Result run(String classPath, String... program) {
        return folder.run(Stream.concat(Stream.of(Folder.JAVA, "-cp", classPath), Stream.of(program))
                .toArray(String[]::new));
    }
}
