package dev.tsubu.bench;

import java.util.regex.Pattern;

/** The works and the peers that a run includes: those in whose names the patterns are found. */
record Selection(String works, String peers) {
    static final Selection ALL = new Selection("", "");

    boolean hasWork(String name) {
        return Pattern.compile(works).matcher(name).find();
    }

    boolean hasPeer(String name) {
        return Pattern.compile(peers).matcher(name).find();
    }
}
