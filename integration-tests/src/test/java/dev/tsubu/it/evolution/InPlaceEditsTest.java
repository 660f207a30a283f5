package dev.tsubu.it.evolution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Table;
import dev.tsubu.annotations.Convert;
import dev.tsubu.annotations.Converter;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@SuppressWarnings("ArrayRecordComponent") // Arrays are what this tests.
class InPlaceEditsTest {
    @Model
    record Album(
            @Key long id,
            byte[] cover,
            List<String> titles,
            List<int[]> tracks,
            @Convert(Text.class) StringBuilder notes) {}

    static final class Text implements Converter<StringBuilder, String> {
        @Override
        public String toStored(StringBuilder text) {
            return text.toString();
        }

        @Override
        public StringBuilder fromStored(String text) {
            return new StringBuilder(text);
        }
    }

    @Model
    record Playlist(@Key long id, List<String> titles) {
        Playlist {
            titles = new ArrayList<>(titles);
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void editsOfArraysAndOtherMutableValuesAreStored(Site site) {
        Table<Long, Album> albums = InPlaceEditsTest_AlbumTable.open(site.mapper());
        albums.put(album(1, "a"));

        albums.update(1L, row -> {
            row.cover()[0]++;
            row.tracks().get(0)[0]++;
            row.notes().append('b');
            return row;
        });

        assertHolds(albums, album(2, "ab"));
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void anEditOfADecodedListThrowsAndStoresNothing(Site site) {
        Table<Long, Album> albums = InPlaceEditsTest_AlbumTable.open(site.mapper());
        albums.put(album(1, "a"));

        assertThatThrownBy(() -> albums.update(1L, row -> {
                    row.cover()[0]++;
                    row.titles().add("more");
                    return row;
                }))
                .isInstanceOf(UnsupportedOperationException.class);

        assertHolds(albums, album(1, "a"));
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void anEditOfAListThatTheModelMakesMutableIsStored(Site site) {
        Table<Long, Playlist> playlists = InPlaceEditsTest_PlaylistTable.open(site.mapper());
        playlists.put(new Playlist(1, List.of("a")));

        playlists.compute(1L, row -> {
            row.orElseThrow().titles().add("b");
            return row;
        });

        assertThat(playlists.get(1L)).contains(new Playlist(1, List.of("a", "b")));
    }

    private static void assertHolds(Table<Long, Album> albums, Album expected) {
        assertThat(albums.get(1L).orElseThrow())
                .usingRecursiveComparison()
                .withComparatorForType(StringBuilder::compareTo, StringBuilder.class)
                .isEqualTo(expected);
    }

    private static Album album(int number, String notes) {
        return new Album(
                1, new byte[] {(byte) number}, List.of("title"), List.of(new int[] {number}), new StringBuilder(notes));
    }
}
