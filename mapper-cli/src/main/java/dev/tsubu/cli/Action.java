package dev.tsubu.cli;

import java.io.IOException;

/** A command that can run, once picocli has filled in its fields. */
interface Action {
    Exit run(Console console) throws IOException;
}
