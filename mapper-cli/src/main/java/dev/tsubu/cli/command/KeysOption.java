package dev.tsubu.cli.command;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --keys} option. */
final class KeysOption {
    @Option(
            names = "--keys",
            paramLabel = "FILE",
            description = "Only these rows: one key a line, with tabs between its parts, or the output of memcached's"
                    + " 'lru_crawler metadump all'; - for standard input. The memcached family needs it.")
    @Nullable
    String file;
}
