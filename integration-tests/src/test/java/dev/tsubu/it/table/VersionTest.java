package dev.tsubu.it.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.entry;

import dev.tsubu.ConflictException;
import dev.tsubu.PartialWriteException;
import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Version;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Threads;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class VersionTest {
    /** {@link Counter} with a version. */
    @Model(realName = "c")
    @StripKeys
    record Form(
            @Key String name,
            @Column(rename = 1) long count,
            @Version long version) {
        Form with(long newCount) {
            return new Form(name, newCount, version);
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void putOfARowThatChangedSinceItWasReadConflicts(Site site) {
        var forms = VersionTest_FormTable.open(site.mapper());
        Form first = forms.put(new Form("a", 1, 0));
        Form second = forms.put(first.with(2));

        assertThat(first.version()).isBetween(2L, (1L << 31) - 1);
        assertThat(second).isEqualTo(new Form("a", 2, first.version() + 1));
        assertThatThrownBy(() -> forms.put(first.with(3)))
                .isInstanceOfSatisfying(
                        ConflictException.class, e -> assertThat(e.key()).contains("a"));
        assertThatThrownBy(() -> forms.put(new Form("a", 3, 0))).isInstanceOf(ConflictException.class);
        assertThat(forms.get("a")).contains(second);
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void rowThatWasDeletedAndCreatedAgainConflictsWithItsOldVersion(Site site) {
        var forms = VersionTest_FormTable.open(site.mapper());
        Form held = forms.insert(new Form("a", 1, 0));

        forms.delete("a");
        assertThatThrownBy(() -> forms.put(held))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("deleted");
        Form reborn = forms.insert(held);

        assertThatThrownBy(() -> forms.put(held)).isInstanceOf(ConflictException.class);
        assertThat(forms.get("a")).contains(reborn);
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void rowWithoutAVersionShowsEveryChangeByASchemaThatHasNone(Site site) {
        var forms = VersionTest_FormTable.open(site.mapper());
        CounterTable counters = CounterTable.open(site.mapper());
        counters.put(new Counter("a", 5));
        Form beforeUpdate = forms.get("a").orElseThrow();
        counters.update("a", Counter::plusOne);
        Form beforePut = forms.get("a").orElseThrow();
        counters.put(new Counter("a", 7));

        assertThatThrownBy(() -> forms.put(beforeUpdate)).isInstanceOf(ConflictException.class);
        assertThatThrownBy(() -> forms.put(beforePut)).isInstanceOf(ConflictException.class);

        Form fresh = forms.get("a").orElseThrow();
        assertThat(forms.put(fresh.with(8))).isEqualTo(new Form("a", 8, fresh.version() + 1));
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void indexUpkeepDoesNotChangeADerivedVersion(Site site) {
        var forms = VersionTest_FormTable.open(site.mapper());
        site.write("c:a", HexFormat.of().parseHex("810105"));
        Form held = forms.get("a").orElseThrow();

        site.write("c:a", HexFormat.of().parseHex("830105fe07fd80"));

        assertThat(held.version()).as("2 + CRC-32C of 01 05").isEqualTo(3610442683L);
        assertThat(forms.put(held.with(6)).count()).isEqualTo(6);
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void everySchemaRaisesAStoredVersion(Site site) {
        var forms = VersionTest_FormTable.open(site.mapper());
        CounterTable counters = CounterTable.open(site.mapper());
        Form held = forms.put(new Form("a", 6, 0));

        counters.update("a", Counter::plusOne);

        assertThat(forms.get("a")).contains(new Form("a", 7, held.version() + 1));
        assertThatThrownBy(() -> forms.put(held)).isInstanceOf(ConflictException.class);
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void functionThatReturnsAStaleVersionConflicts(Site site) {
        var forms = VersionTest_FormTable.open(site.mapper());
        Form stale = forms.put(new Form("a", 1, 0));
        Form current = forms.put(stale.with(2));

        assertThatThrownBy(() -> forms.update("a", old -> stale.with(3)))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("has changed");
        assertThatThrownBy(() -> forms.compute("a", old -> Optional.of(stale))).isInstanceOf(ConflictException.class);
        assertThat(forms.get("a")).contains(current);

        forms.delete("a");
        assertThatThrownBy(() -> forms.compute("a", old -> Optional.of(current)))
                .hasMessageContaining("was deleted");
        assertThat(forms.get("a")).isEmpty();
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void functionMayLeaveTheVersionOutOrRaiseItItself(Site site) {
        var forms = VersionTest_FormTable.open(site.mapper());
        long first = forms.put(new Form("a", 1, 0)).version();

        assertThat(forms.update("a", old -> new Form("a", 2, 0))).contains(new Form("a", 2, first + 1));
        assertThat(forms.update("a", old -> new Form("a", 3, old.version() + 1)))
                .contains(new Form("a", 3, first + 2));
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void oneOfSixteenPutsOfOneVersionWins(Site site) {
        var forms = VersionTest_FormTable.open(site.mapper());
        Form read = forms.put(new Form("a", -1, 0));

        List<Throwable> failures = Threads.race(16, i -> catchThrowable(() -> forms.put(read.with(i))));

        assertThat(failures).filteredOn(Objects::nonNull).hasSize(15).hasOnlyElementsOfType(ConflictException.class);
        assertThat(forms.get("a").map(Form::count)).contains((long) failures.indexOf(null));
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void bulkPutChecksEachVersion(Site site) {
        var forms = VersionTest_FormTable.open(site.mapper());
        List<Form> read = forms.putAll(List.of(new Form("a", 1, 0), new Form("b", 1, 0)));
        Form newer = forms.put(read.get(0).with(2));

        assertThatThrownBy(() ->
                        forms.putAll(read.stream().map(form -> form.with(9)).toList()))
                .isInstanceOfSatisfying(
                        PartialWriteException.class,
                        e -> assertThat(e.outcomes())
                                .containsExactly(
                                        entry("a", PartialWriteException.Outcome.NOT_WRITTEN),
                                        entry("b", PartialWriteException.Outcome.WRITTEN)))
                .hasCauseInstanceOf(ConflictException.class);

        assertThat(forms.get("a")).contains(newer);
        assertThat(forms.get("b").map(Form::count)).contains(9L);
    }
}
