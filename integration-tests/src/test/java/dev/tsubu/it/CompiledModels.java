package dev.tsubu.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.Schema;
import dev.tsubu.Table;
import dev.tsubu.processor.TsubuProcessor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import javax.tools.ToolProvider;

/** Models that a test writes as text, compiled by the real processor in one run of javac. */
public final class CompiledModels implements AutoCloseable {
    private static final String SOURCE = """
            import dev.tsubu.annotations.*;
            import java.time.*;
            import java.util.*;
            import org.jspecify.annotations.*;

            @NullMarked
            public class Models%d {
            %s
            }
            """;

    private final List<String> declarations;
    private final URLClassLoader loader;

    /** Compiles each text of declarations in a scope of its own, which is {@code @NullMarked}. */
    public CompiledModels(Collection<String> texts, Path folder) throws IOException {
        declarations = texts.stream().distinct().toList();
        List<String> arguments = new ArrayList<>(List.of("-encoding", "UTF-8", "-d", folder.toString()));
        arguments.addAll(List.of("-processor", TsubuProcessor.class.getName()));
        for (int i = 0; i < declarations.size(); i++) {
            Path file = folder.resolve("Models" + i + ".java");
            arguments.add(Files.writeString(file, SOURCE.formatted(i, declarations.get(i)))
                    .toString());
        }
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, messages, arguments.toArray(String[]::new));
        assertThat(status).as(messages.toString(UTF_8)).isZero();
        loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
    }

    /** Returns the models, which must be public, among the declarations of one text. */
    public List<Compiled> in(String text) throws ClassNotFoundException {
        String scope = "Models" + declarations.indexOf(text);
        List<Compiled> models = new ArrayList<>();
        for (Class<?> type : loader.loadClass(scope).getClasses()) {
            String table = scope + "_" + type.getSimpleName() + "Table";
            if (loader.findResource(table + ".class") != null) {
                models.add(new Compiled(type, loader.loadClass(table)));
            }
        }
        return models;
    }

    @Override
    public void close() throws IOException {
        loader.close();
    }

    /** A model and its generated table. */
    public record Compiled(Class<?> row, Class<?> table) {
        public Schema<?, ?> schema() throws ReflectiveOperationException {
            return (Schema<?, ?>) table.getField("SCHEMA").get(null);
        }

        @SuppressWarnings("unchecked")
        public Table<Object, Object> open(Mapper mapper) throws ReflectiveOperationException {
            return (Table<Object, Object>) table.getMethod("open", Mapper.class).invoke(null, mapper);
        }
    }
}
