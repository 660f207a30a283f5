package dev.tsubu.drip.internal.http;

import dev.tsubu.drip.Bundle;
import dev.tsubu.drip.NewEntry;
import java.util.ArrayList;
import java.util.List;

/** Bundles in a request: each is a heading with its conditions and its number of entries, and then a line for each. */
final class BundleLines {
    private static final List<String> HEADING_FIELDS = List.of("entries", "if");
    private static final List<String> ENTRY_FIELDS = List.of("value", "tag");

    private BundleLines() {}

    static List<Form> of(List<Bundle> bundles) {
        List<Form> lines = new ArrayList<>();
        for (Bundle bundle : bundles) {
            lines.add(Wire.addConditions(
                    new Form().add("entries", bundle.entries().size()), bundle.conditions()));
            for (NewEntry entry : bundle.entries()) {
                lines.add(new Form().addAll("tag", entry.tags()).add("value", entry.value()));
            }
        }
        return lines;
    }

    static List<Bundle> parse(List<Form> lines) {
        List<Bundle> bundles = new ArrayList<>();
        int next = 0;
        while (next < lines.size()) {
            Form heading = lines.get(next++);
            long count = heading.number("entries");
            heading.allowOnly(HEADING_FIELDS);
            if (count < 0 || count > lines.size() - next) {
                throw Form.refusal("entries", "is not the number of lines that follow", null);
            }
            List<NewEntry> entries = new ArrayList<>();
            while (entries.size() < count) {
                Form line = lines.get(next++);
                line.allowOnly(ENTRY_FIELDS);
                entries.add(new NewEntry(line.bytes("value"), line.texts("tag"), List.of()));
            }
            bundles.add(Bundle.of(Wire.conditions(heading), entries));
        }
        return bundles;
    }
}
