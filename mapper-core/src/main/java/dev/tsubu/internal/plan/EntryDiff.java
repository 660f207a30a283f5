package dev.tsubu.internal.plan;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.index.definition.Entry;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.index.definition.RowValues;
import dev.tsubu.internal.index.definition.Ticket;
import dev.tsubu.internal.row.Envelope;
import dev.tsubu.internal.row.RowKey;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.row.StoredRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The difference between the index entries of a stored row and those of the row that replaces it.
 *
 * @param before all entries of the stored row
 * @param after all entries of the new row
 * @param ids for each index that holds the new row, the id of its entries
 * @param oldTicket what names the stored row's reminders
 */
record EntryDiff(
        List<Entry> before,
        List<Entry> after,
        List<Entry> added,
        List<Entry> removed,
        Map<String, Long> ids,
        @Nullable Ticket oldTicket) {

    private static final EntryDiff NONE = new EntryDiff(List.of(), List.of(), List.of(), List.of(), Map.of(), null);

    /**
     * Compares the stored row's entries with those of {@code put}, which is null for a delete.
     *
     * @param atomic whether the row and its entries will be written in one step
     */
    static <K, R> EntryDiff of(
            Rows<K, R> rows,
            List<Index> indexes,
            RowKey<K> key,
            @Nullable StoredRow<K, R> stored,
            Draft.@Nullable Put put,
            boolean atomic) {
        if (indexes.isEmpty()) {
            return NONE;
        }
        Envelope old = stored == null ? Envelope.EMPTY : stored.envelopeIfReadable();
        Map<String, Long> oldIds = old.entryIds();
        boolean backfill = put != null && put.backfill();
        RowValues values = put == null ? null : RowValues.of(rows, key, put.row());
        List<Entry> allBefore = new ArrayList<>();
        List<Entry> allAfter = new ArrayList<>();
        List<Entry> added = new ArrayList<>();
        List<Entry> removed = new ArrayList<>();
        // A backfill changes no value, so the entries of indexes that only another schema declares stay right.
        Map<String, Long> ids = new LinkedHashMap<>(backfill ? oldIds : Map.of());
        ids.remove(Ticket.NAME);
        for (Index index : indexes) {
            List<Entry> before = entriesOf(rows, stored, index, oldIds.get(index.id()));
            List<Entry> after = values == null ? List.of() : index.entriesOf(values, Envelope.random());
            if (before.isEmpty()) {
                // As for an insert, there is nothing to compare.
                added.addAll(after);
                allAfter.addAll(after);
                if (!after.isEmpty()) {
                    ids.put(index.id(), after.get(0).id());
                }
                continue;
            }
            Set<Entry.Place> placesBefore = placesOf(before);
            Set<Entry.Place> placesAfter = placesOf(after);
            // Whoever fenced the row may be about to remove an element's entry, so that must not come back under its
            // id.
            boolean renew = backfill || (index.isOverCollection() && old.isFence());
            // A row has one id for all of its entries in an index. A fenced commit that changes any of them takes a new
            // one, or its late clean-up could remove an element that another writer has put back.
            boolean keepsId = !renew
                    && (atomic ? !Collections.disjoint(placesBefore, placesAfter) : placesBefore.equals(placesAfter));
            List<Entry> kept = keepsId
                    ? after.stream()
                            .map(entry -> entry.withId(before.get(0).id()))
                            .toList()
                    : after;
            added.addAll(keepsId ? outside(placesBefore, kept) : kept);
            removed.addAll(keepsId ? outside(placesAfter, before) : before);
            allBefore.addAll(before);
            allAfter.addAll(kept);
            if (!kept.isEmpty()) {
                ids.put(index.id(), kept.get(0).id());
            }
        }
        return new EntryDiff(allBefore, allAfter, added, removed, ids, Ticket.among(oldIds));
    }

    /** Returns whether the write adds and removes no entry. */
    boolean isEmpty() {
        return added.isEmpty() && removed.isEmpty();
    }

    /** Returns what the new row stores as its entry ids. */
    Map<String, Long> idsWith(@Nullable Ticket ticket) {
        if (ticket == null) {
            return ids;
        }
        Map<String, Long> all = new LinkedHashMap<>(ids);
        all.put(Ticket.NAME, ticket.bits());
        return all;
    }

    private static List<Entry> outside(Set<Entry.Place> places, List<Entry> entries) {
        return entries.stream().filter(entry -> !places.contains(entry.place())).toList();
    }

    private static Set<Entry.Place> placesOf(List<Entry> entries) {
        Set<Entry.Place> places = new HashSet<>();
        entries.forEach(entry -> places.add(entry.place()));
        return places;
    }

    private static <K, R> List<Entry> entriesOf(
            Rows<K, R> rows, @Nullable StoredRow<K, R> stored, Index index, @Nullable Long id) {
        try {
            return stored == null || id == null ? List.of() : index.entriesOf(RowValues.of(rows, stored), id);
        } catch (CorruptRowException unreadable) {
            // A put or a delete may replace a corrupt row. Its entries are left to a sweep.
            return List.of();
        }
    }
}
