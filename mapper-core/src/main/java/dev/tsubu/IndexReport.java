package dev.tsubu;

/**
 * What a rebuild, a sweep or a drop did.
 *
 * @param examined the rows that a rebuild looked at, or the keys and entries that a sweep or a drop did
 * @param changed the rows that a rebuild gave new entries, or the leftovers that a sweep or a drop removed
 */
public record IndexReport(long examined, long changed) {}
