package dev.tsubu.it.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.ConflictException;
import dev.tsubu.Mapper;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Version;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A version in an {@code int}, as JPA entities often have it, beside releases that have a {@code long} or none. */
class IntVersionTest {
    @Model(realName = "note")
    record Small(@Key int id, String text, @Version int version) {}

    @Model(realName = "note")
    record Large(@Key int id, String text, @Version long version) {}

    @Model(realName = "note")
    record Bare(@Key int id, String text) {}

    @Model
    static class Entity {
        @Key
        private int id;

        @Version
        private Integer version;
    }

    @AutoClose
    private final Site site = Stores.MEMORY.open();

    private final Mapper mapper = site.mapper();
    private final IntVersionTest_SmallTable notes = IntVersionTest_SmallTable.open(mapper);

    @Test
    void nullMeansANewRow() {
        var entities = IntVersionTest_EntityTable.open(mapper);

        Entity first = entities.put(new Entity());

        assertThat(entities.get(first.id).orElseThrow().version).isEqualTo(first.version);
        assertThat(entities.put(first).version).isNotNull().isNotEqualTo(first.version);
        assertThatThrownBy(() -> entities.put(first)).isInstanceOf(ConflictException.class);
        assertThatThrownBy(() -> entities.put(new Entity())).isInstanceOf(ConflictException.class);
    }

    @ParameterizedTest
    @ValueSource(longs = {7, Integer.MAX_VALUE - 1, Integer.MAX_VALUE, 1L << 32, Long.MAX_VALUE})
    void everyStoredVersionIsCheckedAndRaised(long stored) {
        site.write("note:1", IntVersionTest_LargeTable.SCHEMA.encode(new Large(1, "a", stored)));
        var large = IntVersionTest_LargeTable.open(mapper);
        Large before = large.get(1).orElseThrow();

        assertChecked(1);

        assertThatThrownBy(() -> large.put(before)).isInstanceOf(ConflictException.class);
    }

    @Test
    void soIsOneThatIsDerived() {
        // Half of all checksums are too large for an int.
        for (int id = 0; id < 20; id++) {
            IntVersionTest_BareTable.open(mapper).put(new Bare(id, "a"));
            assertChecked(id);
        }
    }

    private void assertChecked(int id) {
        Small read = notes.get(id).orElseThrow();
        Small second = notes.put(read);
        mapper.useTransaction(tx -> tx.put(notes, second));
        notes.update(id, old -> new Small(id, "b", old.version() + 1));

        assertThat(second.version()).isPositive();
        assertThatThrownBy(() -> notes.put(read)).isInstanceOf(ConflictException.class);
        assertThatThrownBy(() -> notes.put(second)).isInstanceOf(ConflictException.class);
    }
}
