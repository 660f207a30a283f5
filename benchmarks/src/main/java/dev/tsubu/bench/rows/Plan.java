package dev.tsubu.bench.rows;

import dev.tsubu.annotations.Column;

/** What a user pays for. */
public enum Plan {
    @Column(rename = 1)
    FREE,
    @Column(rename = 2)
    TEAM,
    @Column(rename = 3)
    ENTERPRISE
}
