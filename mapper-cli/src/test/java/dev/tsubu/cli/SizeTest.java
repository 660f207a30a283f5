package dev.tsubu.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SizeTest extends WithStores {
    private static List<String> cells(Run run, String label) {
        String line = run.lines().stream()
                .filter(text -> text.startsWith(label + "  "))
                .findFirst()
                .orElseThrow();
        return List.of(line.substring(label.length()).strip().split(" +"));
    }

    @Test
    void allThreeSaveWhatAModelThatHasThemDoesSave() {
        Place place = Place.in(REDIS);
        place.application(mapper -> {
            Models_RoomyTable.open(mapper)
                    .putAll(List.of(
                            new Models.Roomy(
                                    "ab", "Ada", null, Models.Level.BEGINNER, List.of(new Models.RoomyPart("s", null))),
                            new Models.Roomy("c", null, 300, null, null)));
            Models_TightTable.open(mapper)
                    .putAll(List.of(
                            new Models.Tight(
                                    "ab",
                                    "Ada",
                                    null,
                                    Models.TightLevel.BEGINNER,
                                    List.of(new Models.TightPart("s", null))),
                            new Models.Tight("c", null, 300, null, null)));
        });

        Run roomy = Run.tsubu("size", place, "r", schema).succeeds();

        assertThat(cells(roomy, "total")).startsWith("" + bytesOf(place, "r:"));
        assertThat(cells(roomy, "nickname")).startsWith("2", "1", "18", "5", "23", "11.5");
        assertThat(cells(roomy, "@StripKeys")).startsWith("11");
        assertThat(cells(roomy, "@IgnoreNull")).startsWith("38");
        assertThat(cells(roomy, "@Column(rename)")).startsWith("69");
        assertThat(cells(roomy, "all three")).startsWith("" + (bytesOf(place, "r:") - bytesOf(place, "t:")));
        assertThat(cells(Run.tsubu("size", place, "t").succeeds(), "all three")).startsWith("0");
        assertThat(cells(Run.tsubu("size", place, "r").succeeds(), "@StripKeys"))
                .startsWith("11");
    }

    @Test
    void aColumnThatOnlySometimesEqualsTheKeyIsNotTakenForIt() {
        Place place = Place.in(REDIS);
        place.put("t:1", "810101");
        place.put("t:2", "810101");

        assertThat(cells(Run.tsubu("size", place, "t").succeeds(), "@StripKeys"))
                .startsWith("0");
    }

    @Test
    void theMappersOwnEntriesAreNamedAndDamagedRowsLeftOut() {
        Place place = Place.in(REDIS);
        place.application(mapper -> Models_UserTable.open(mapper).putAll(Models.users(3)));
        place.put("user:9", "c1");

        Run run = Run.tsubu("size", place, "user", schema).ends(5, "user:9: it is not a map");

        assertThat(cells(run, "(stamp)")).startsWith("3");
        assertThat(cells(run, "(index entry ids)")).startsWith("3");
    }

    private static int bytesOf(Place place, String prefix) {
        return place.contents().entrySet().stream()
                .filter(row -> row.getKey().startsWith(prefix))
                .mapToInt(row -> place.namespace().length()
                        + row.getKey().length()
                        + row.getValue().length() / 2)
                .sum();
    }
}
