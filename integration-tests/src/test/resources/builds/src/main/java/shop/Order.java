package shop;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;

@Model
@StripKeys
public record Order(@Key long id, @Column(rename = 1) Parcel parcel) {}
