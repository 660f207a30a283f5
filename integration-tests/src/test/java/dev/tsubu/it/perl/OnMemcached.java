package dev.tsubu.it.perl;

import dev.tsubu.Mapper;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test an empty memcached, and a mapper on it for each of Perl's formats. */
abstract class OnMemcached {
    @AutoClose
    static RawMemcached memcached;

    @AutoClose
    Mapper xs;

    @AutoClose
    Mapper pure;

    @BeforeAll
    static void start() throws IOException {
        memcached = new RawMemcached();
    }

    @BeforeEach
    void open() throws Exception {
        memcached.clear();
        xs = memcached.open("data-model", "");
        pure = memcached.open("data-model-pure", "");
    }

    static ItemTable.Builder item() {
        return ItemTable.builder().id("k");
    }
}
