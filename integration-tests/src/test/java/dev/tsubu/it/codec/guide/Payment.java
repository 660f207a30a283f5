package dev.tsubu.it.codec.guide;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.Subtype;
import dev.tsubu.annotations.UnknownValue;
import java.util.List;

@Embeddable
public sealed interface Payment {
    @Subtype(1)
    record Card(@Column(rename = 1) String last4) implements Payment {}

    @Subtype(2)
    record Split(@Column(rename = 1) List<Payment> parts) implements Payment {}

    @UnknownValue
    record Other() implements Payment {}
}
