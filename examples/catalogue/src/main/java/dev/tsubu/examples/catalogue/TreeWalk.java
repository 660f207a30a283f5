package dev.tsubu.examples.catalogue;

import dev.tsubu.examples.catalogue.FileRow.Kind;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes a row of everything under a root, following no link, and counts the files that are troublesome. */
final class TreeWalk extends SimpleFileVisitor<Path> {
    private final Path root;
    private final Names names;
    private final String tree;
    private final Consumer<FileRow> rows;
    private long unreadable;
    private long badLinks;
    private long oddNames;

    TreeWalk(Path root, Names names, Consumer<FileRow> rows) {
        this.root = root;
        this.names = names;
        this.tree = names.tree();
        this.rows = rows;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
        return directory.equals(root) ? FileVisitResult.CONTINUE : add(directory, Kind.DIRECTORY, null, true);
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        if (attributes.isSymbolicLink()) {
            badLinks += loopsOrDangles(file) ? 1 : 0;
            return add(file, Kind.LINK, attributes, true);
        }
        return add(file, attributes.isRegularFile() ? Kind.FILE : Kind.OTHER, attributes, Files.isReadable(file));
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
        if (file.equals(root)) {
            throw failure;
        }
        return add(file, Files.isDirectory(file) ? Kind.DIRECTORY : Kind.OTHER, null, false);
    }

    @Override
    public FileVisitResult postVisitDirectory(Path directory, @Nullable IOException failure) {
        unreadable += failure == null ? 0 : 1;
        return FileVisitResult.CONTINUE;
    }

    String troubles() {
        return "unreadable %,d; links that loop or lead nowhere %,d; odd names %,d (escaped or shortened)"
                .formatted(unreadable, badLinks, oddNames);
    }

    private FileVisitResult add(Path file, Kind kind, @Nullable BasicFileAttributes attributes, boolean readable) {
        String name = names.of(file);
        unreadable += readable ? 0 : 1;
        oddNames += Names.isOdd(name) ? 1 : 0;
        rows.accept(
                attributes == null
                        ? new FileRow(tree, name, kind, null, null, readable)
                        : new FileRow(
                                tree,
                                name,
                                kind,
                                attributes.size(),
                                attributes.lastModifiedTime().toInstant(),
                                readable));
        return FileVisitResult.CONTINUE;
    }

    private static boolean loopsOrDangles(Path link) {
        try {
            return link.startsWith(link.toRealPath());
        } catch (IOException e) {
            return true;
        }
    }
}
