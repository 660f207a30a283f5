package dev.tsubu.internal.index.query;

import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.index.query.OrderedFinder.Range;
import dev.tsubu.spi.OrderedSetSupport.Span;

/** A range of the ordered set of one indexed value. */
record Slice(Index index, String value, Range range) {
    Span span() {
        return new Span(index.keyOf(value), range.from(), range.to(), range.descending());
    }

    Entry entryOf(byte[] member) {
        return Entry.ofMember(index, value, member);
    }

    Slice beyond(byte[] position) {
        return new Slice(index, value, range.beyond(position));
    }
}
