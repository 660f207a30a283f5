package dev.tsubu.drip;

/**
 * A tag that {@link Drip#scanTags} found.
 *
 * @param tag the tag
 * @param entry its newest entry, whose value is not empty
 */
public record TagHead(String tag, Entry entry) {}
