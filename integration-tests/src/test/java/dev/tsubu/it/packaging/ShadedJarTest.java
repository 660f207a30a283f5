package dev.tsubu.it.packaging;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Mapper;
import dev.tsubu.drip.Drip;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A jar that was joined from several without merging their service files has all classes, and one such file. */
class ShadedJarTest {
    @ParameterizedTest
    @CsvSource({"driver-redis, memcached://", "driver-memcached, redis://", "driver-redis, drip:"})
    void mapperNamesTheCause(String survivor, String uri) throws IOException {
        assertOpeningNamesTheCause(Mapper.class, survivor, uri);
    }

    @ParameterizedTest
    @CsvSource({"drip-core, drip+redis://", "drip-redis, drip:"})
    void dripNamesTheCause(String survivor, String uri) throws IOException {
        assertOpeningNamesTheCause(Drip.class, survivor, uri);
    }

    private static void assertOpeningNamesTheCause(Class<?> opener, String survivor, String uri) throws IOException {
        List<URL> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            jars.add(Path.of(entry).toUri().toURL());
        }
        try (URLClassLoader shaded =
                new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
                    @Override
                    public Enumeration<URL> findResources(String name) throws IOException {
                        return Collections.enumeration(Collections.list(super.findResources(name)).stream()
                                .filter(file -> file.toString().contains("/" + survivor + "/target/"))
                                .toList());
                    }
                }) {
            assertThatThrownBy(() -> shaded.loadClass(opener.getName())
                            .getMethod("open", String.class)
                            .invoke(null, uri))
                    .cause()
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContainingAll("META-INF/services/", "merge their service files");
        }
    }
}
