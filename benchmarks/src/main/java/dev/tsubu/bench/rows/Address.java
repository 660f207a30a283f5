package dev.tsubu.bench.rows;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Embeddable;

/** Where an order goes. */
@Embeddable
public record Address(
        @Column(rename = 1) String street,
        @Column(rename = 2) String city,
        @Column(rename = 3) String zip,
        @Column(rename = 4) String country) {}
