package dev.tsubu.bench.rows;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Embeddable;

/** One line of an order. */
@Embeddable
public record LineItem(
        @Column(rename = 1) String sku,
        @Column(rename = 2) int quantity,
        @Column(rename = 3) long cents) {}
