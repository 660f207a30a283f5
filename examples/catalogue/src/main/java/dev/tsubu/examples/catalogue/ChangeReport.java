package dev.tsubu.examples.catalogue;

import dev.tsubu.Change;
import dev.tsubu.ChangesCompactedException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What happened to a tree's rows since the last finished run, as the change feed tells it. */
final class ChangeReport {
    private static final int PAGE = 1_000;
    private static final int SHOWN = 10;
    // A row has a revision for each run that changed it, and those since the last finished run are few.
    private static final int REVISIONS = 16;

    private final FileRowTable files;
    private final Change<String, Visit> lastVisit;
    private final Section added = new Section("added");
    private final Section changed = new Section("changed");
    private final Section removed = new Section("removed");

    ChangeReport(FileRowTable files, Change<String, Visit> lastVisit) {
        this.files = files;
        this.lastVisit = lastVisit;
    }

    void print(PrintStream out) {
        try {
            readFeed();
        } catch (ChangesCompactedException e) {
            out.println("Changes:   unknown, because the store was compacted since the last run");
            return;
        }
        out.printf(
                "Changes:   %,d added, %,d changed, %,d removed since the last run%n",
                added.count, changed.count, removed.count);
        List.of(added, changed, removed).forEach(section -> section.print(out));
    }

    private void readFeed() {
        List<Change<FileRowTable.Key, FileRow>> page = files.changes(lastVisit.position(), PAGE, Duration.ZERO);
        while (!page.isEmpty()) {
            page.stream()
                    .filter(change -> change.key().tree().equals(lastVisit.key()))
                    .forEach(this::classify);
            page = files.changes(page.get(page.size() - 1).position(), PAGE, Duration.ZERO);
        }
    }

    private void classify(Change<FileRowTable.Key, FileRow> change) {
        boolean existed = false;
        for (Change<FileRowTable.Key, FileRow> revision : files.history(change.key(), REVISIONS)) {
            if (revision.position() > change.position()) {
                return; // An interrupted run wrote this one; the later change speaks for the file.
            }
            if (revision.position() < lastVisit.position()) {
                existed = revision.row() != null;
            }
        }
        if (change.row() != null) {
            (existed ? changed : added).add(change.key().name());
        } else if (existed) {
            removed.add(change.key().name());
        }
    }

    private static final class Section {
        private final String title;
        private final List<String> shown = new ArrayList<>();
        private long count;

        Section(String title) {
            this.title = title;
        }

        void add(String name) {
            if (count++ < SHOWN) {
                shown.add(name);
            }
        }

        void print(PrintStream out) {
            shown.forEach(name -> out.printf("  %-8s %s%n", title, name));
            if (count > SHOWN) {
                out.printf("  %-8s and %,d more%n", title, count - SHOWN);
            }
        }
    }
}
