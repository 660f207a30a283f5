package dev.tsubu.cli.console;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Hides the credentials of a command line's URIs in messages, which may quote an argument that is out of place. */
public final class Secrets {
    // Lenient, since a mistyped URI must not show its password either.
    private static final List<Pattern> PLACES = List.of(
            Pattern.compile("(?s)^(?:.*?://|[^:]*:/*)(.+@)"),
            Pattern.compile("(?i)[?&](?:password|pass|token|auth)(=[^&]+)"));

    private final List<String> secrets = new ArrayList<>();

    public Secrets(List<String> arguments) {
        for (Pattern place : PLACES) {
            arguments.forEach(argument -> place.matcher(argument).results().forEach(hit -> secrets.add(hit.group(1))));
        }
        secrets.sort(Comparator.comparingInt(String::length).reversed());
    }

    String hide(String message) {
        String hidden = message;
        for (String secret : secrets) {
            String mask = secret.endsWith("@") ? "***@" : "=***";
            // A path has one slash where the argument had two.
            hidden = hidden.replace(secret, mask).replace(secret.replaceAll("/+", "/"), mask);
        }
        return hidden;
    }
}
