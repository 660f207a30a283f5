package dev.tsubu.it.index;

import org.junit.jupiter.api.Tag;

/** The same races for longer, and with more rows than fit in one batch. */
@Tag("slow")
class LongIndexRaceTest extends IndexRaceTest {
    @Override
    int scale() {
        return 20;
    }
}
