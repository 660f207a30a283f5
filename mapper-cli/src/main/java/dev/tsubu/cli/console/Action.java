package dev.tsubu.cli.console;

import java.io.IOException;

/** A command that can run, once picocli has filled in its fields. */
public interface Action {
    Exit run(Console console) throws IOException;
}
