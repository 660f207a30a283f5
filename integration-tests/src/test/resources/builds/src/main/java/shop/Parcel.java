package shop;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Embeddable;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Embeddable
public record Parcel(
        @Column(rename = 2) @Nullable String gift,
        @Column(rename = 3) List<@Nullable String> notes,
        @Column(rename = 4) Address to) {}
