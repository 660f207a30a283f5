package dev.tsubu.it.classes;

import static dev.tsubu.it.classes.Stored.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.CorruptRowException;
import dev.tsubu.Table;
import dev.tsubu.annotations.Default;
import dev.tsubu.annotations.ExpiresAt;
import dev.tsubu.annotations.IgnoreNull;
import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;
import dev.tsubu.annotations.Unique;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.NonNull;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a class reads where an older release stored no column. */
class InitialValuesTest {
    @Model(realName = "plan")
    @StripKeys
    static class Plan {
        @Key
        long id;

        String name;
        private int quota = 100;
        private List<String> tags = new ArrayList<>();
        private String tier = "free";

        @Default("7")
        private int days = 30;

        Optional<String> coupon;
        Optional<String> region = Optional.of("jp");
    }

    @Test
    void absentColumnKeepsItsInitialValueUnlessItHasADefault() {
        Plan plan = InitialValuesTest_PlanTable.SCHEMA.decode(1L, row("name", "n"));

        assertThat(List.of(plan.quota, plan.tags, plan.tier, plan.days, plan.coupon, plan.region))
                .containsExactly(100, List.of(), "free", 7, Optional.empty(), Optional.of("jp"));
    }

    @Test
    void storedZeroAndNullDoNotTurnIntoTheInitialValue() {
        Plan plan = InitialValuesTest_PlanTable.SCHEMA.decode(1L, row("quota", 0, "tier", null, "region", null));

        assertThat(Arrays.asList(plan.quota, plan.tier, plan.region)).containsExactly(0, null, Optional.empty());
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void updateMayChangeClearOrLeaveAnAbsentColumn(Site site) {
        Table<Long, Plan> plans = InitialValuesTest_PlanTable.open(site.mapper());
        site.write("plan:1", row("name", "n"));

        plans.update(1L, plan -> {
            plan.quota = 0;
            plan.tags.add("tea");
            plan.tier = null;
            return plan;
        });

        Plan plan = plans.get(1L).orElseThrow();
        assertThat(Arrays.asList(plan.name, plan.quota, plan.tags, plan.tier, plan.region))
                .containsExactly("n", 0, List.of("tea"), null, Optional.of("jp"));
    }

    @Model(realName = "invitation")
    static class Invitation {
        @Key
        long id;

        int reminders;
        final UUID token = UUID.randomUUID();
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void updateStoresTheInitialValueThatItWasGiven(Site site) {
        Table<Long, Invitation> invitations = InitialValuesTest_InvitationTable.open(site.mapper());
        site.write("invitation:1", row());
        site.write("invitation:2", row());

        Invitation changed = invitations
                .update(1L, invitation -> {
                    invitation.reminders++;
                    return invitation;
                })
                .orElseThrow();
        Invitation leftAlone = invitations.update(2L, invitation -> invitation).orElseThrow();

        assertThat(invitations.get(1L).orElseThrow().token).isEqualTo(changed.token);
        assertThat(invitations.get(2L).orElseThrow().token).isEqualTo(leftAlone.token);
    }

    @Model
    @IgnoreNull
    static class Sparse {
        @Key
        long id;

        String tier = "free";
        Optional<String> region = Optional.of("jp");
        int quota = 100;

        @NonNull
        String name = "none";
    }

    @Test
    void nullThatWasLeftOutIsStillNull() {
        Sparse sparse = InitialValuesTest_SparseTable.SCHEMA.decode(1L, row());

        assertThat(Arrays.asList(sparse.tier, sparse.region, sparse.quota, sparse.name))
                .containsExactly(null, Optional.empty(), 100, "none");
    }

    @Model(realName = "ranked")
    static class Ranked {
        @Key
        long id;

        @Index(orderBy = "rank")
        int league = 3;

        int rank = 50;

        @Unique
        String handle = "anonymous";

        @ExpiresAt
        Instant until = Instant.EPOCH;
    }

    @ParameterizedTest
    @MethodSource(Stores.INDEXED)
    void columnsOfIndexesAndExpiryAgreeWithWhatIsStored(Site site) {
        InitialValuesTest_RankedTable table = InitialValuesTest_RankedTable.open(site.mapper());
        site.write("ranked:1", row());
        table.rebuildIndexes();

        assertThat(table.findByLeague(0).stream())
                .singleElement()
                .extracting(found -> Arrays.asList(found.league, found.rank, found.handle, found.until))
                .isEqualTo(Arrays.asList(0, 0, null, null));
    }

    @Model
    static class Strict {
        @Key
        long id;

        @NonNull
        String name;
    }

    @Test
    void requiredColumnWithNoInitialValueIsMissed() {
        assertThatThrownBy(() -> InitialValuesTest_StrictTable.SCHEMA.decode(1L, row()))
                .isInstanceOf(CorruptRowException.class)
                .hasMessageContaining("column name of table 'strict': the row lacks this required column");
    }

    @Model
    static final class Immutable {
        @Key
        final long id;

        final int quota;
        String tier = "free";

        Immutable(long id) {
            this.id = id;
            this.quota = 100;
        }

        Immutable(long id, int quota, String tier) {
            this.id = id;
            this.quota = quota;
            this.tier = tier;
        }
    }

    @Test
    void shorterConstructorGivesTheInitialValuesThatALongerOneOverwrites() {
        Immutable absent = InitialValuesTest_ImmutableTable.SCHEMA.decode(1L, row());
        Immutable half = InitialValuesTest_ImmutableTable.SCHEMA.decode(1L, row("quota", 0));

        assertThat(List.of(absent.quota, absent.tier, half.quota, half.tier)).containsExactly(100, "free", 0, "free");
    }

    @Test
    void builderStartsFromDefaultsAndThenInitialValues() {
        Plan plan = InitialValuesTest_PlanTable.builder().tier(null).build();

        assertThat(Arrays.asList(plan.quota, plan.days, plan.tier)).containsExactly(100, 7, null);
        assertThat(InitialValuesTest_RankedTable.builder().build().league).isEqualTo(3);
        assertThat(InitialValuesTest_ImmutableTable.builder().build().quota).isEqualTo(100);
    }
}
