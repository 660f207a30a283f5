package dev.tsubu.bench;

import dev.tsubu.bench.drip.DripScale;
import dev.tsubu.bench.drip.DripSpeed;
import java.util.LinkedHashMap;
import java.util.Map;

/** Every suite by its name on the command line, in the order of a whole run. */
final class Suites {
    private Suites() {}

    static Map<String, Suite> all() {
        Map<String, Suite> suites = new LinkedHashMap<>();
        suites.put("drip", new DripSpeed());
        suites.put("drip-scale", new DripScale());
        return suites;
    }
}
