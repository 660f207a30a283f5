package dev.tsubu.it.feed;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Ttl;
import dev.tsubu.annotations.Unique;

/** A row that expires, with an index of each kind. */
@Model
@Ttl("PT1H")
record Login(
        @Key String user,
        @Key int device,
        @Column(rename = 1) @Unique String token,
        @Unique(ignoreCase = true) String name,
        @Column(rename = 3) @Index(orderBy = "name") String site,
        @Index String room) {
    /** Returns a login whose texts look like the keys of an index. */
    static Login of(int device) {
        return new Login("a#u", device, "t#u:1:" + device, "N#due:" + device, "s#o:1::", "");
    }
}
