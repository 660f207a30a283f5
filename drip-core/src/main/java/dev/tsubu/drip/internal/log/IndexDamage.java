package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.DripUnavailableException;

/** A file of the index has changed under the open log. Callers see this only if the rebuilt index is damaged too. */
final class IndexDamage extends DripUnavailableException {
    private static final long serialVersionUID = 1L;

    IndexDamage(String directory) {
        super("The index of the Drip in " + directory + " is damaged; no entry is lost", null);
    }
}
