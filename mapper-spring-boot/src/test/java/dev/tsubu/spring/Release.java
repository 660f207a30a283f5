package dev.tsubu.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.processor.TsubuProcessor;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;

/** One release of an application, with its own version of the model {@code app.User}. */
record Release(Class<?> user, Class<?> table) {
    static Release compile(Path folder, String components) throws IOException, ClassNotFoundException {
        Path source =
                Files.writeString(Files.createDirectories(folder).resolve("User.java"), """
                package app;
                import dev.tsubu.annotations.*;
                import org.jspecify.annotations.Nullable;
                @Model public record User(%s) {}
                """.formatted(components));
        String[] options = {"-processor", TsubuProcessor.class.getName(), "-d", folder.toString(), source.toString()};
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, options))
                .isZero();
        ClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, Release.class.getClassLoader());
        return new Release(loader.loadClass("app.User"), loader.loadClass("app.UserTable"));
    }

    List<Class<?>> tables() {
        return List.of(table);
    }

    Object newUser(Object... components) throws ReflectiveOperationException {
        return user.getConstructors()[0].newInstance(components);
    }
}
