package dev.tsubu.it.evolution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Mapper;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Retired;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Ttl;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.Tap;
import dev.tsubu.it.TestClock;
import dev.tsubu.spi.Capability;
import dev.tsubu.spi.Driver;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** An unversioned put is blind until its table has read something that only a newer release knows. */
class PutAfterReadTest {
    @Model(realName = "member")
    @StripKeys
    @Retired(6)
    record Trimmed(
            @Key long id,
            @Column(rename = 1) int visits,
            @Column(rename = 3) Place home) {}

    @Embeddable
    @Retired(3)
    record Place(@Column(rename = 1) String city) {}

    @Model(realName = "visit")
    @Ttl("PT1H")
    record Expiring(@Key long id, String note) {}

    @Model(realName = "visit")
    record Lasting(@Key long id) {}

    private static final Newer NICKNAMED = newer(1).nickname("Ada").build();

    private final List<String> trips = new ArrayList<>();

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void aRowThatIsReadAndPutBackLosesNothing(Site site) {
        NewerTable newer = NewerTable.open(site.mapper());
        List<Newer> rows = List.of(
                NICKNAMED,
                newer(2).status(Newer.Status.BANNED).build(),
                newer(3).past(List.of(new Newer.Address("Kyoto", null, 4))).build());
        newer.putAll(rows);

        for (Newer row : rows) {
            Mapper mapper = site.mapper();
            Older read = OlderTable.open(mapper).get(row.id()).orElseThrow();
            OlderTable.open(mapper).put(OlderTable.builder(read).visits(1).build());

            assertThat(newer.get(row.id()))
                    .contains(NewerTable.builder(row).visits(1).build());
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void putAllMergesTooAndCreatesAbsentRows(Site site) {
        NewerTable newer = NewerTable.open(site.mapper());
        OlderTable older = OlderTable.open(site.mapper());
        newer.put(NICKNAMED);

        older.putAll(List.of(older.getAll(List.of(1L)).get(1L), older(2)));

        assertThat(newer.getAll(List.of(1L, 2L)).values()).containsExactly(NICKNAMED, newer(2).build());
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void aVersionThatTheSchemaDoesNotDeclareIsRaised(Site site) {
        OlderFormTable forms = OlderFormTable.open(site.mapper());
        OlderTable older = OlderTable.open(site.mapper());
        OlderForm held = forms.put(OlderFormTable.builder().id(1).build());

        older.put(older.get(1L).orElseThrow());

        assertThat(forms.get(1L).map(OlderForm::version)).contains(held.version() + 1);
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void aPutThatMergesStillReplacesACorruptRow(Site site) {
        OlderTable older = havingMetUnknown(site, site.mapper());
        site.write("member:2", new byte[] {(byte) 0xc1});

        older.put(older(2));

        assertThat(older.get(2L)).contains(older(2));
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void aPutThatMergesStillSetsTheExpiry(Site site) {
        PutAfterReadTest_ExpiringTable expiring = PutAfterReadTest_ExpiringTable.open(site.mapper());
        PutAfterReadTest_LastingTable lasting = PutAfterReadTest_LastingTable.open(site.mapper());
        Expiring row = expiring.put(new Expiring(1, "kept"));

        lasting.put(lasting.get(1L).orElseThrow());

        assertThat(expiring.get(1L)).contains(row);
        assertThat(site.ttlOf("visit:1")).isZero();
    }

    @Test
    void aPutThatMergesStillDropsRetiredColumns() {
        try (Mapper mapper = Mapper.open("memory:")) {
            NewerTable newer = NewerTable.open(mapper);
            PutAfterReadTest_TrimmedTable trimmed = PutAfterReadTest_TrimmedTable.open(mapper);
            newer.put(newer(1).status(Newer.Status.ACTIVE)
                    .home(new Newer.Address("Kyoto", null, 4))
                    .nickname("Ada")
                    .build());

            trimmed.put(trimmed.get(1L).orElseThrow());

            assertThat(newer.get(1L))
                    .contains(newer(1).status(Newer.Status.ACTIVE)
                            .home(new Newer.Address("Kyoto", null, null))
                            .build());
        }
    }

    @Test
    void retiredColumnsAndIndexEntriesLeaveAPutAtOneRoundTrip() {
        try (Site site = Stores.MEMORY.open()) {
            // {3: {3: 4}, 6: "A", stamp, entry ids}
            site.write("member:1", HexFormat.of().parseHex("8403810304" + "06a141" + "fe02" + "fd80"));
            PutAfterReadTest_TrimmedTable trimmed = PutAfterReadTest_TrimmedTable.open(counted(site));
            Trimmed row = trimmed.put(trimmed.get(1L).orElseThrow());
            trips.clear();

            trimmed.put(row);

            assertThat(trips).containsExactly("write");
        }
    }

    @Test
    void onlyTheMapperThatMetSomethingUnknownReadsBeforeItPuts() {
        try (Site site = Stores.MEMORY.open()) {
            OlderTable careful = havingMetUnknown(site, counted(site));
            OlderTable blind = OlderTable.open(counted(site));
            careful.put(older(2));
            blind.put(older(2));
            trips.clear();

            careful.put(older(2));
            blind.put(older(2));

            assertThat(trips).containsExactly("get", "write", "write");
        }
    }

    @Test
    void aStoreWithoutCompareAndSetRefusesThePut() {
        try (Site site = Stores.MEMORY.open()) {
            OlderTable older = havingMetUnknown(site, lacking(site, Capability.COMPARE_AND_SET));

            assertThatThrownBy(() -> older.put(older(1)))
                    .isInstanceOf(UnsupportedByStoreException.class)
                    .hasMessageContainingAll("only another release knows", "COMPARE_AND_SET", "@Retired");

            assertThat(NewerTable.open(site.mapper()).get(1L)).contains(NICKNAMED);
        }
    }

    @Test
    void aStoreThatCannotInsertStillCreatesRows() {
        try (Site site = Stores.MEMORY.open()) {
            OlderTable older = havingMetUnknown(site, lacking(site, Capability.INSERT));

            older.putAll(List.of(older(1), older(2)));

            assertThat(NewerTable.open(site.mapper()).getAll(List.of(1L, 2L)).values())
                    .containsExactly(NICKNAMED, newer(2).build());
        }
    }

    private static OlderTable havingMetUnknown(Site site, Mapper mapper) {
        NewerTable.open(site.mapper()).put(NICKNAMED);
        OlderTable older = OlderTable.open(mapper);
        older.get(1L);
        return older;
    }

    private Mapper counted(Site site) {
        return site.builder(Tap.on(site.driver(), (method, subject, proceed) -> {
                    trips.add(method);
                    return proceed.get();
                }))
                .clock(TestClock.stopped())
                .build();
    }

    /** Returns a mapper on a store that lacks a capability, as Tokyo Tyrant and kumofs do. */
    private static Mapper lacking(Site site, Capability missing) {
        Driver real = site.driver();
        Set<Capability> rest = EnumSet.of(Capability.INSERT, Capability.COMPARE_AND_SET);
        rest.remove(missing);
        Driver limited = (Driver) Proxy.newProxyInstance(
                Driver.class.getClassLoader(),
                new Class<?>[] {Driver.class},
                (proxy, method, arguments) ->
                        method.getName().equals("capabilities") ? rest : method.invoke(real, arguments));
        return site.builder(limited).build();
    }

    private static NewerTable.Builder newer(long id) {
        return NewerTable.builder().id(id);
    }

    private static Older older(long id) {
        return OlderTable.builder().id(id).build();
    }
}
