package dev.tsubu.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** One run of javac with every warning on. What {@code output} holds already is on its class path. */
record Compilation(Path output, List<Diagnostic<? extends JavaFileObject>> diagnostics) {
    static Compilation of(List<Path> sources, Path output) throws IOException {
        return of(sources, output, List.of(new TsubuProcessor()));
    }

    static Compilation of(List<Path> sources, Path output, List<Processor> processors) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        String classPath = Files.createDirectories(output) + File.pathSeparator + System.getProperty("java.class.path");
        List<String> options = List.of(
                "-g", "-Xlint:all", "-Xmaxerrs", "1000", "-sourcepath", "", "-cp", classPath, "-d", output.toString());
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
            JavaCompiler.CompilationTask task = compiler.getTask(
                    null, files, diagnostics, options, null, files.getJavaFileObjectsFromPaths(sources));
            task.setProcessors(processors);
            task.call();
        }
        return new Compilation(output, diagnostics.getDiagnostics());
    }

    /** Checks that there was no error, warning or note. */
    Compilation clean() {
        assertThat(diagnostics).isEmpty();
        return this;
    }

    String generated(String file) throws IOException {
        return Files.readString(output.resolve(file));
    }

    /** Returns the result of a compiled {@link Callable}. */
    Object call(String className) throws Exception {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {output.toUri().toURL()})) {
            return ((Callable<?>) loader.loadClass(className).getConstructor().newInstance()).call();
        }
    }
}
