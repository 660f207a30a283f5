package dev.tsubu.it.evolution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.ConflictException;
import dev.tsubu.SchemaMismatchException;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Threads;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RollingDeployTest {
    private static final Older.Address KYOTO = new Older.Address("Kyoto", null);

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void twoReleasesUpdateTheSameThousandRowsAtOnce(Site site) {
        OlderTable older = OlderTable.open(site.mapper());
        NewerTable newer = NewerTable.open(site.mapper());
        List<Long> ids = LongStream.range(0, 1000).boxed().toList();
        newer.putAll(ids.stream().map(id -> withAllThree(id, 0, "Tokyo")).toList());

        List<Consumer<Long>> releases =
                List.of(id -> visit(newer, id), id -> older.update(id, RollingDeployTest::visitAndMove));
        Threads.race(2, release -> {
            ids.forEach(releases.get(release));
            return null;
        });

        assertThat(newer.getAll(ids).values())
                .containsExactlyElementsOf(
                        ids.stream().map(id -> withAllThree(id, 2, "Kyoto")).toList());
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void whatTheNewerAddsDuringTheOldersComputeIsKept(Site site) {
        OlderTable older = OlderTable.open(site.mapper());
        NewerTable newer = NewerTable.open(site.mapper());
        older.put(OlderTable.builder().id(1).status(Older.Status.ACTIVE).build());
        AtomicBoolean first = new AtomicBoolean(true);

        older.compute(1L, row -> {
            if (first.getAndSet(false)) {
                Threads.start(() -> newer.update(1L, bare -> withAllThree(1, 5, "Tokyo")))
                        .join();
            }
            return row.map(RollingDeployTest::visitAndMove);
        });

        assertThat(newer.get(1L)).contains(withAllThree(1, 6, "Kyoto"));
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void aVersionedPutKeepsWhatItsReleaseDoesNotKnow(Site site) {
        OlderFormTable forms = OlderFormTable.open(site.mapper());
        NewerTable newer = NewerTable.open(site.mapper());
        newer.putAll(List.of(withAllThree(1, 0, "Tokyo"), withAllThree(2, 0, "Tokyo")));

        OlderForm saved = forms.put(moved(forms.get(1L).orElseThrow()));
        forms.putAll(List.of(moved(forms.get(2L).orElseThrow())));

        assertThat(newer.getAll(List.of(1L, 2L)).values())
                .containsExactly(withAllThree(1, 0, "Kyoto"), withAllThree(2, 0, "Kyoto"));
        visit(newer, 1);
        assertThatThrownBy(() -> forms.put(saved))
                .as("an update by a release with no version still moves it on")
                .isInstanceOf(ConflictException.class);
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void aRowWithAnUnknownNegativeKeyIsReadButNotUpdated(Site site) {
        OlderTable older = OlderTable.open(site.mapper());
        OlderFormTable forms = OlderFormTable.open(site.mapper());
        byte[] fromALaterTsubu = HexFormat.of().parseHex("820107f7c3");
        site.write("member:1", fromALaterTsubu);

        assertThat(older.get(1L)).map(Older::visits).contains(7);
        assertThatThrownBy(() -> older.update(1L, RollingDeployTest::visitAndMove))
                .isInstanceOf(SchemaMismatchException.class)
                .hasMessageContaining("a negative map key that only a newer Tsubu knows");
        assertThatThrownBy(() -> forms.put(forms.get(1L).orElseThrow())).isInstanceOf(SchemaMismatchException.class);

        assertThat(site.read("member:1")).isEqualTo(fromALaterTsubu);
    }

    private static Newer withAllThree(long id, int visits, String city) {
        Newer.Address home = new Newer.Address(city, null, (int) id);
        return new Newer(id, visits, Newer.Status.SUSPENDED, home, null, null, "nickname " + id);
    }

    private static void visit(NewerTable newer, long id) {
        newer.update(id, row -> NewerTable.builder(row).visits(row.visits() + 1).build());
    }

    private static Older visitAndMove(Older row) {
        return OlderTable.builder(row).visits(row.visits() + 1).home(KYOTO).build();
    }

    private static OlderForm moved(OlderForm form) {
        return OlderFormTable.builder(form).home(KYOTO).build();
    }
}
