package dev.tsubu.cli.command;

import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The arguments that name one table. */
final class TableArguments {
    @Parameters(index = "0", paramLabel = "URI", description = "The store, with its namespace.")
    String uri = "";

    @Parameters(index = "1", paramLabel = "MODEL", description = "The table's name in keys.")
    String name = "";

    @Mixin
    SchemaOption schema = new SchemaOption();
}
