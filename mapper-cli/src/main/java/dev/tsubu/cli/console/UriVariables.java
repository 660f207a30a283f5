package dev.tsubu.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills a URI's password in from the environment, because every user of a machine can see a command's arguments. */
public final class UriVariables {
    /** The variable that holds the token of a served Drip, for the server and for its clients. */
    public static final String DRIP_TOKEN = "TSUBU_DRIP_TOKEN";

    private static final String VARIABLE = "\\$\\{(\\w+)}";
    private static final Pattern WHOLE = Pattern.compile(VARIABLE);
    private static final Pattern PASSWORD =
            Pattern.compile("(?<=:|//)" + VARIABLE + "(?=@)|(?<=[?&]sentinelPassword=)" + VARIABLE + "(?=&|$)");
    private static final Pattern WITHOUT_TOKEN = Pattern.compile("(?i)(drip\\+https?://)([^@]*)");

    private final Map<String, String> environment;

    public UriVariables(Map<String, String> environment) {
        this.environment = environment;
    }

    /**
     * Replaces <code>${NAME}</code> where it is the whole URI or a whole password, and gives a served Drip's URI that
     * has no token the one in {@link #DRIP_TOKEN}.
     */
    public String fillIn(String argument) {
        Matcher whole = WHOLE.matcher(argument);
        String uri = whole.matches() ? valueOf(whole.group(1)) : argument;
        Matcher served = WITHOUT_TOKEN.matcher(uri.strip());
        if (served.matches()) {
            return served.group(1) + ":" + passwordIn(DRIP_TOKEN) + "@" + served.group(2);
        }
        return PASSWORD.matcher(uri).replaceAll(found -> passwordIn(found.group(found.group(1) == null ? 2 : 1)));
    }

    private String passwordIn(String name) {
        return URLEncoder.encode(valueOf(name), UTF_8).replace("+", "%20");
    }

    private String valueOf(String name) {
        // A file that was read into the variable may have left its line end there.
        String value = environment.getOrDefault(name, "").replaceFirst("[\r\n]+\\z", "");
        if (value.isEmpty()) {
            throw new Failure(
                    Exit.USAGE, "The URI needs the environment variable " + name + ", which is not set or is empty");
        }
        return value;
    }
}
