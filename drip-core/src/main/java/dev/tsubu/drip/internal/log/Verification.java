package dev.tsubu.drip.internal.log;

import dev.tsubu.drip.Drip;

/**
 * What {@link Verifier#verify} found in a sound directory.
 *
 * @param entries how many entries it holds
 * @param bytes the size of their records
 * @param newestKey the key of the newest entry, or 0
 * @param horizon the {@linkplain Drip#horizon() horizon}
 * @param tornBytes the length of a write that a crash left unfinished, which the next open drops; usually 0
 */
public record Verification(long entries, long bytes, long newestKey, long horizon, long tornBytes) {}
