package dev.tsubu.it.builds;

import static org.assertj.core.api.Assertions.assertThat;

import com.palantir.javapoet.JavaFile;
import dev.tsubu.Mapper;
import dev.tsubu.annotations.Model;
import dev.tsubu.cache.NearCache;
import dev.tsubu.processor.TsubuProcessor;
import dev.tsubu.redis.client.internal.RedisClient;
import dev.tsubu.redis.internal.RedisProvider;
import dev.tsubu.spring.TsubuAutoConfiguration;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** The classes under test as users get them: jars in a Maven repository, with the version that the root POM gives. */
record Artifacts(Path repository, String version) {
    static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

    static Artifacts publishTo(Path repository) throws IOException {
        String pom = Files.readString(CHECKOUT.resolve("pom.xml"));
        Artifacts artifacts = new Artifacts(
                repository,
                Pattern.compile("<version>(.*?)<")
                        .matcher(pom)
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(1));
        artifacts.publishPom("parent", CHECKOUT);
        artifacts.publish("mapper-annotations", Model.class);
        artifacts.publish("mapper-core", Mapper.class);
        artifacts.publish("annotation-processor", TsubuProcessor.class);
        return artifacts;
    }

    Artifacts withSpringAndRedis() throws IOException {
        publish("redis-client", RedisClient.class);
        publish("driver-redis", RedisProvider.class);
        publish("mapper-cache", NearCache.class);
        publish("mapper-spring-boot", TsubuAutoConfiguration.class);
        return this;
    }

    String runtimePath() {
        return String.join(
                File.pathSeparator,
                file("mapper-core", "jar").toString(),
                file("mapper-annotations", "jar").toString(),
                home(Nullable.class));
    }

    String processorPath() {
        return String.join(
                File.pathSeparator,
                file("annotation-processor", "jar").toString(),
                runtimePath(),
                home(JavaFile.class),
                home(ClassReader.class));
    }

    /** Returns the jar or folder that a class was loaded from. */
    static String home(Class<?> type) {
        return Path.of(URI.create(
                        type.getProtectionDomain().getCodeSource().getLocation().toString()))
                .toString();
    }

    private void publish(String module, Class<?> member) throws IOException {
        publishPom(module, CHECKOUT.resolve(module));
        Path jar = file(module, "jar");
        // Maven hands tests a module's folder of classes, unless it has packaged that module already.
        if (Files.isDirectory(Path.of(home(member)))) {
            assertThat(ToolProvider.findFirst("jar")
                            .orElseThrow()
                            .run(System.out, System.err, "cf", jar.toString(), "-C", home(member), "."))
                    .isZero();
        } else {
            Files.copy(Path.of(home(member)), jar);
        }
    }

    private void publishPom(String module, Path folder) throws IOException {
        Files.createDirectories(file(module, "pom").getParent());
        Files.copy(folder.resolve("pom.xml"), file(module, "pom"));
    }

    private Path file(String module, String extension) {
        String artifact = "tsubu-" + module;
        return repository.resolve(
                Path.of("dev", "tsubu", artifact, version, artifact + "-" + version + "." + extension));
    }
}
