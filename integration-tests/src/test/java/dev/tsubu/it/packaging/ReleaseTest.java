package dev.tsubu.it.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.drip.Drip;
import dev.tsubu.drip.DripServer;
import dev.tsubu.it.Folder;
import dev.tsubu.it.docs.Sample;
import dev.tsubu.testkit.RedisCluster;
import dev.tsubu.testkit.RedisSentinels;
import dev.tsubu.testkit.TestServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two fresh clones, one deployed into a folder and one installed, as projects outside the checkout see them. */
@Tag("slow")
class ReleaseTest {
    @TempDir
    static Path temp;

    private static Folder clone;
    private static String version;
    private static Path deployed;
    private static Path installed;
    /** A local repository into which nothing is installed. */
    private static Path cache;

    private UserProject project;

    @BeforeAll
    static void release() {
        deployed = temp.resolve("deployed");
        installed = temp.resolve("installed");
        cache = temp.resolve("cache");
        clone = new Folder(temp).cloneCheckout("first");
        version = matches(clone.read("pom.xml"), "<version>(.*?)</version>").get(0);
        clone.maven(
                cache,
                "deploy",
                "-Prelease",
                "-Dquick",
                "-Dmaven.test.skip",
                "-Dmaven.install.skip",
                "-DaltDeploymentRepository=local::" + deployed.toUri());
        // Javadoc again, the tests and the examples would double the time.
        new Folder(temp)
                .cloneCheckout("second")
                .maven(
                        installed,
                        "install",
                        "-Prelease",
                        "-Dquick",
                        "-Dmaven.test.skip",
                        "-Dmaven.javadoc.skip",
                        "-am",
                        "-pl",
                        ":" + String.join(",:", libraries()));
    }

    @BeforeEach
    void createProject(@TempDir Path folder) {
        project = new UserProject(new Folder(folder));
    }

    @Test
    void publishedModulesAreThoseOfTheBom() {
        assertThat(deployed.resolve("dev/tsubu").toFile().list())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(libraries().stream(), Stream.of("tsubu-bom", "tsubu-parent"))
                                .toList());
    }

    @Test
    void eachLibraryHasSourcesJavadocANameADescriptionAndALicence() {
        assertThat(libraries()).allSatisfy(library -> {
            assertThat(published(deployed, library, "-sources.jar")).isNotEmptyFile();
            assertThat(published(deployed, library, "-javadoc.jar")).isNotEmptyFile();
            assertThat(published(deployed, library, ".pom"))
                    .content()
                    .contains("<name>", "<description>", "tsubu-parent");
        });
        assertThat(published(deployed, "tsubu-parent", ".pom")).content().contains("<license>");
        assertThat(published(deployed, "tsubu-bom", ".pom")).content().contains("<license>");
    }

    @Test
    void anotherCloneBuildsTheSameBytes() {
        for (String library : libraries()) {
            for (String suffix : List.of(".jar", "-sources.jar", ".pom")) {
                assertThat(published(installed, library, suffix))
                        .hasSameBinaryContentAs(published(deployed, library, suffix));
            }
        }
    }

    @Test
    void readmeWorksInMavenAfterAnInstall() {
        writeQuickStart();

        assertQuickStartRuns(project.buildWithMaven(snippet("README.md", "xml"), installed));
    }

    @Test
    void readmeWorksInMavenFromTheDeployedRepository() {
        writeQuickStart();

        assertQuickStartRuns(project.buildWithMaven(snippet("README.md", "xml"), cache, deployed));
    }

    @Test
    void readmeWorksInGradleAfterAnInstall() {
        writeQuickStart();

        assertQuickStartRuns(project.buildWithGradle(snippet("docs/builds.md", "kotlin"), installed, "mavenLocal()"));
    }

    @Test
    void readmeWorksInGradleFromTheDeployedRepository() {
        writeQuickStart();

        assertQuickStartRuns(project.buildWithGradle(
                snippet("docs/builds.md", "kotlin"), cache, "maven(url = \"" + deployed.toUri() + "\")"));
    }

    @Test
    void programOnEveryDriverPrintsNothingUnaskedAndExits() {
        project.folder().write("src/main/java/Visit.java", """
                import dev.tsubu.*;
                import dev.tsubu.annotations.*;

                @Model
                record Visit(@Key String id) {
                    public static void main(String[] uris) {
                        for (String uri : uris) {
                            try (Mapper mapper = Mapper.open(uri)) {
                                mapper.ping();
                                VisitTable.open(mapper).put(new Visit("a"));
                                System.out.print(VisitTable.open(mapper).get("a").orElseThrow().id());
                            } catch (StoreUnavailableException e) {
                                System.out.print("-");
                            }
                        }
                    }
                }
                """);
        String bom = snippet("docs/builds.md", "xml");
        String classPath = project.buildWithMaven(bom + """
                <dependencies>
                  <dependency><groupId>dev.tsubu</groupId><artifactId>tsubu-driver-memcached</artifactId></dependency>
                  <dependency><groupId>dev.tsubu</groupId><artifactId>tsubu-driver-redis</artifactId></dependency>
                  <dependency><groupId>dev.tsubu</groupId><artifactId>tsubu-driver-drip</artifactId></dependency>
                  <dependency><groupId>dev.tsubu</groupId><artifactId>tsubu-drip-redis</artifactId></dependency>
                </dependencies>
                <build><plugins><plugin>
                  <artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version>
                  <configuration><release>17</release><annotationProcessorPaths>
                    <path><groupId>dev.tsubu</groupId><artifactId>tsubu-annotation-processor</artifactId></path>
                  </annotationProcessorPaths></configuration>
                </plugin></plugins></build>
                """, cache, deployed);
        List<String> servers;
        try (TestServer memcached = TestServer.memcached();
                TestServer redis = TestServer.redis();
                RedisCluster cluster = RedisCluster.start(3, 0);
                RedisSentinels sentinels = RedisSentinels.start();
                Drip drip = Drip.open("drip:" + temp.resolve("served"));
                DripServer served = DripServer.start(
                        drip, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), "a-token-for-the-test")) {
            servers = List.of(
                    memcached.uri(),
                    redis.uri(),
                    cluster.uri(),
                    sentinels.uri(),
                    "drip+" + redis.uri() + "?stream=rows",
                    "drip+http://:a-token-for-the-test@127.0.0.1:" + served.port());

            assertVisitsPrint("aa", classPath, List.of("memory:", "drip:data"), "30s");
            assertVisitsPrint("aaaaaa", classPath, servers, "30s");
        }
        // Clients are at their most talkative when a server is gone.
        assertVisitsPrint("------", classPath, servers, "300ms");
    }

    private void assertVisitsPrint(String expected, String classPath, List<String> uris, String timeout) {
        Stream<String> arguments =
                uris.stream().map(uri -> uri + (uri.contains("?") ? "&" : "?") + "timeout=" + timeout);

        assertThat(project.run(
                        classPath, Stream.concat(Stream.of("Visit"), arguments).toArray(String[]::new)))
                .isEqualTo(new Folder.Result(0, expected, ""));
    }

    private void writeQuickStart() {
        Sample.of(clone.read("README.md"))
                .files()
                .forEach((name, source) -> project.folder().write("src/main/java/" + name, source));
    }

    private void assertQuickStartRuns(String classPath) {
        String output = String.join("\n", Sample.of(clone.read("README.md")).output()) + "\n";

        assertThat(project.run(classPath, "QuickStart")).isEqualTo(new Folder.Result(0, output, ""));
    }

    private static String snippet(String page, String language) {
        return matches(clone.read(page), "(?s)```" + language + "\n(.*?)```").get(0);
    }

    private static List<String> libraries() {
        return matches(clone.read("bom/pom.xml"), "<artifactId>(tsubu-(?!bom).*?)</artifactId>");
    }

    private static Path published(Path in, String library, String suffix) {
        return in.resolve(Path.of("dev", "tsubu", library, version, library + "-" + version + suffix));
    }

    private static List<String> matches(String text, String pattern) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
