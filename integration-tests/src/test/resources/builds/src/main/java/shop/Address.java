package shop;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Embeddable;

@Embeddable
public record Address(@Column(rename = 5) int zip) {}
