package dev.tsubu.examples.catalogue;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A file of a tree. A directory has no size or time, because both change with the files in it. */
@Model(realName = "demo_file")
@StripKeys
@IgnoreNull
record FileRow(
        @Key String tree,
        @Key String name,
        @Column(rename = 1) Kind kind,
        @Column(rename = 2) @Nullable Long size,
        @Column(rename = 3) @Nullable Instant modified,
        @Column(rename = 4) boolean readable) {

    enum Kind {
        @Column(rename = 1)
        FILE,
        @Column(rename = 2)
        DIRECTORY,
        @Column(rename = 3)
        LINK,
        @Column(rename = 4)
        OTHER
    }

    FileRowTable.Key key() {
        return new FileRowTable.Key(tree, name);
    }
}
