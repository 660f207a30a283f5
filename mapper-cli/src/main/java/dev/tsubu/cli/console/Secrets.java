package dev.tsubu.cli.console;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Hides the credentials of a command line in messages, which may quote an argument that is out of place. */
public final class Secrets {
    private static final String NAME = "(?i:pass|pwd|token|auth|secret)[\\w-]*";
    // Lenient, since a mistyped URI must not show its password either.
    private static final List<Pattern> PLACES = List.of(
            Pattern.compile("(?s)^(?:.*?://|[^:]*:/*)(.+@)"), Pattern.compile("(?s)" + NAME + "(=.+?)(?=&\\w+=|$)"));
    private static final Pattern OPTION = Pattern.compile("-a|-[\\w-]*" + NAME);
    private static final String MASK = "***";
    // Messages cut a long value short before this length.
    private static final int QUOTED_CHARS = 60;

    private final List<String> secrets = new ArrayList<>();

    public Secrets(List<String> arguments) {
        String previous = "";
        for (String argument : arguments) {
            addThoseOf(argument);
            // No command has such an option, but other programs do, and the error quotes its value.
            if (OPTION.matcher(previous).matches() && !argument.isEmpty()) {
                secrets.add(argument);
            }
            previous = argument;
        }
    }

    /** Hides the passwords and tokens of a URI from now on. */
    public void addThoseOf(String uri) {
        PLACES.forEach(place -> place.matcher(uri).results().forEach(hit -> secrets.add(hit.group(1))));
    }

    String hide(String message) {
        secrets.sort(Comparator.comparingInt(String::length).reversed());
        String hidden = message;
        for (String secret : secrets) {
            String mask = (secret.startsWith("=") ? "=" : "") + MASK + (secret.endsWith("@") ? "@" : "");
            // A path has one slash where the argument had two.
            hidden = hidden.replace(secret, mask).replace(secret.replaceAll("/+", "/"), mask);
            for (int length = Math.min(QUOTED_CHARS, secret.length() - 1); length > 1; length--) {
                hidden = hidden.replace(secret.substring(0, length) + "...", MASK + "...");
            }
        }
        return hidden;
    }
}
