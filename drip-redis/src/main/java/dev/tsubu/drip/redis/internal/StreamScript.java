package dev.tsubu.drip.redis.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.redis.client.internal.Script;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Objects;

/** The Lua scripts: each is {@code prelude.lua}, the resources that it shares with others, and that of its own name. */
@SuppressWarnings("ImmutableEnumChecker") // A Script never changes.
enum StreamScript {
    APPEND("appending"),
    BUNDLES("appending"),
    FETCH,
    READ,
    BEFORE,
    NEWEST,
    NEWEST_KEYS,
    SCAN,
    ADJACENT_TAG,
    BOUNDS,
    WRITTEN,
    DROP,
    RAISE;

    private final Script script;

    StreamScript(String... shared) {
        StringBuilder source = new StringBuilder(load("prelude"));
        for (String name : shared) {
            source.append(load(name));
        }
        script = new Script(source + load(name().toLowerCase(Locale.ROOT).replace('_', '-')));
    }

    Script script() {
        return script;
    }

    boolean changesStream() {
        return this == APPEND || this == BUNDLES || this == DROP || this == RAISE;
    }

    private static String load(String name) {
        try (InputStream in = Objects.requireNonNull(StreamScript.class.getResourceAsStream(name + ".lua"), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
