package dev.tsubu.it.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.ConflictException;
import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Version;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BoxedVersionTest {
    @Model
    @StripKeys
    @IgnoreNull
    record Note(
            @Key int id,
            @Column(rename = 1) String text,
            @Version Long version) {}

    @Model
    @StripKeys
    @NullMarked
    static class Entity {
        @Key
        private int id;

        @Version
        private Long version;
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void nullMeansANewRow(Site site) {
        BoxedVersionTest_NoteTable notes = BoxedVersionTest_NoteTable.open(site.mapper());

        Note first = notes.put(new Note(1, "a", null));
        Note second = notes.put(new Note(1, "b", first.version()));

        assertThat(second.version()).isGreaterThan(first.version());
        assertThatThrownBy(() -> notes.put(new Note(1, "c", null))).isInstanceOf(ConflictException.class);
        assertThatThrownBy(() -> notes.put(first)).isInstanceOf(ConflictException.class);
        assertThat(notes.get(1)).contains(second);
        assertThat(notes.update(1, old -> new Note(1, "d", null))).contains(new Note(1, "d", second.version() + 1));
    }

    @Test
    void itIsStoredAsAPrimitiveVersionIs() {
        assertThat(BoxedVersionTest_NoteTable.SCHEMA.encode(new Note(1, null, 5L)))
                .asHexString()
                .isEqualTo("81FF05");
        assertThat(BoxedVersionTest_NoteTable.SCHEMA.encode(new Note(1, null, null)))
                .asHexString()
                .isEqualTo("81FF00");
    }

    @Test
    void aNewEntityNeedsNoVersionWhereOtherFieldsAreRequired() {
        try (Site site = Stores.MEMORY.open()) {
            Entity stored = BoxedVersionTest_EntityTable.open(site.mapper()).put(new Entity());

            assertThat(stored.id).isZero();
            assertThat(stored.version).isPositive();
        }
    }
}
