package dev.tsubu.bench.rows;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import java.util.List;
import java.util.Map;

/** The shape ORDER. */
@Model(realName = "o")
@StripKeys
@IgnoreNull
public record Order(
        @Key long id,
        @Column(rename = 1) long customer,
        @Column(rename = 2) Address address,
        @Column(rename = 3) List<LineItem> items,
        @Column(rename = 4) Map<String, String> labels) {}
