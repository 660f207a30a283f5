package dev.tsubu.it.classes;

import static dev.tsubu.it.classes.Stored.roundTrip;
import static dev.tsubu.it.classes.Stored.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.entry;

import dev.tsubu.Table;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What is stored is the state of a class's fields, whatever its methods and constructors do. */
class FieldsTest {
    @Model
    static class Login {
        @Key
        private long id;

        private String password;
        private String card;
        private int modified;

        private Login() {}

        Login(long id, String password, String card) {
            this.id = id;
            this.password = "hash of " + password;
            this.card = card;
        }

        void setPassword(String password) {
            this.password = "hash of " + password;
            modified++;
        }

        String getCard() {
            return "****" + card.substring(4);
        }

        List<Object> state() {
            return List.of(id, password, card, modified);
        }
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void noGetterSetterOrHashingConstructorRuns(Site site) {
        Table<Long, Login> logins = FieldsTest_LoginTable.open(site.mapper());
        logins.put(new Login(1, "a", "12345678"));

        logins.update(1L, login -> {
            login.setPassword("b");
            return login;
        });
        logins.put(logins.get(1L).orElseThrow());

        assertThat(logins.get(1L).orElseThrow().state()).containsExactly(1L, "hash of b", "12345678", 1);
    }

    @Model
    static class Flags {
        @Key
        int id;

        private boolean admin;
        private boolean isAdmin = true;
        private Boolean isActive = false;

        boolean isAdmin() {
            return isAdmin;
        }

        void setAdmin(boolean admin) {
            this.admin = admin;
        }

        Boolean getActive() {
            return isActive;
        }
    }

    @Test
    void namesOfAccessorsDoNotMatter() {
        Flags flags = new Flags();
        flags.isActive = true;

        Flags again = roundTrip(FieldsTest_FlagsTable.SCHEMA, flags);

        assertThat(List.of(again.admin, again.isAdmin, again.isActive)).containsExactly(false, true, true);
    }

    /** Its only constructor alters each of its arguments. */
    @Model
    static final class Sealed {
        @Key
        private final int id;

        private final String password;
        private final double balance;
        private final List<String> roles;
        private final byte[] salt;
        private final UUID token = UUID.randomUUID();
        private String note;

        Sealed(int id, String password, double balance, List<String> roles, byte[] salt, String note) {
            this.id = id + 1;
            this.password = "hash of " + password;
            this.balance = -balance;
            this.roles = roles;
            roles.add("user");
            this.salt = salt;
            salt[0]++;
            this.note = note + "!";
        }

        List<Object> state() {
            return List.of(id, password, balance, roles, salt[0], token, note);
        }
    }

    @Test
    void whatTheOnlyConstructorAltersIsSetBack() {
        Sealed row = new Sealed(1, "a", 0, new ArrayList<>(), new byte[1], "n");

        assertThat(roundTrip(FieldsTest_SealedTable.SCHEMA, row).state())
                .containsExactly(2, "hash of a", -0.0, List.of("user"), (byte) 1, row.token, "n!");
    }

    @Model
    static final class Frozen {
        @Key
        final int id;

        final List<String> tags;
        final Set<String> names;
        final transient int count;

        private Frozen(int id, List<String> tags, Set<String> names) throws Exception {
            this.id = id;
            this.tags = List.copyOf(tags);
            this.names = Set.copyOf(names);
            count = tags.size();
        }
    }

    @Test
    void faithfulCopyByAPrivateConstructorIsKept() throws Exception {
        Frozen again = roundTrip(FieldsTest_FrozenTable.SCHEMA, new Frozen(1, List.of("a"), Set.of("b", "c")));

        assertThat(again.count).isEqualTo(1);
        assertThat(again.tags).containsExactly("a").isUnmodifiable();
        assertThat(again.names).containsExactlyInAnyOrder("b", "c").isUnmodifiable();
    }

    @Model
    static class Basket {
        static final List<String> SHARED = new ArrayList<>(List.of("shared"));

        @Key
        int id;

        private final List<String> items = new CopyOnWriteArrayList<>();
        private final Map<String, Integer> counts = new HashMap<>();
        final List<String> constant = SHARED;
        final List<String> none = List.of();
        final transient List<String> view = Collections.unmodifiableList(items);

        List<String> getItems() {
            return items;
        }
    }

    @Test
    void finalCollectionIsFilledInPlace() {
        Basket basket = new Basket();
        basket.getItems().add("tea");
        basket.counts.put("tea", 2);

        Basket again = roundTrip(FieldsTest_BasketTable.SCHEMA, basket);

        assertThat(again.view).containsExactly("tea");
        assertThat(again.counts).isExactlyInstanceOf(HashMap.class).containsExactly(entry("tea", 2));
    }

    @Test
    void finalCollectionThatCannotBeFilledIsReplaced() {
        Basket read = FieldsTest_BasketTable.SCHEMA.decode(
                1, row("items", null, "constant", List.of("a"), "none", List.of("b")));

        assertThat(read.getItems()).isNull();
        assertThat(read.constant).containsExactly("a");
        assertThat(read.none).containsExactly("b");
        assertThat(Basket.SHARED).containsExactly("shared");
    }

    @Model
    static class Profile {
        static final List<String> NONE = new ArrayList<>();

        @Key
        int id;

        final List<String> roles = new CopyOnWriteArrayList<>(List.of("guest"));
        final Map<String, Integer> limits = new HashMap<>(Map.of("daily", 1));
        final Set<String> limited = limits.keySet();
        final List<String> notes = NONE;
        final transient List<String> view = Collections.unmodifiableList(roles);
    }

    @Test
    void finalCollectionThatStartsWithElementsIsFilledInPlaceToo() {
        Profile profile = new Profile();
        profile.roles.set(0, "admin");
        profile.limits.clear();
        profile.limits.put("hourly", 2);

        Profile again = roundTrip(FieldsTest_ProfileTable.SCHEMA, profile);

        assertThat(again.view).containsExactly("admin");
        assertThat(again.limits).isExactlyInstanceOf(HashMap.class).containsExactly(entry("hourly", 2));
        assertThat(again.limited).containsExactly("hourly");
    }

    @Test
    void emptyConstantThatInstancesShareIsNotFilled() {
        assertThat(FieldsTest_ProfileTable.SCHEMA.decode(1, row("notes", List.of("private"))).notes)
                .containsExactly("private");
        assertThat(Profile.NONE).isEmpty();
    }

    @Embeddable
    static class Pet {
        String name = "Tama";
    }

    static class Dog extends Pet {
        int tricks;
    }

    @Model
    static class Owner {
        @Key
        long id;

        List<Pet> pets = new ArrayList<>();
    }

    static class Breeder extends Owner {
        String licence;
    }

    @ParameterizedTest
    @MethodSource(Stores.ALL)
    void subclassWithMoreFieldsIsRefused(Site site) {
        Table<Long, Owner> owners = FieldsTest_OwnerTable.open(site.mapper());
        owners.put(new Owner());

        assertThatIllegalArgumentException()
                .isThrownBy(() -> owners.put(new Breeder() {}))
                .withMessageContaining("as Owner: its field 'licence' would be lost");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> owners.update(0L, owner -> {
                    owner.pets.add(new Dog());
                    return owner;
                }))
                .withMessageStartingWith("Cannot store an instance of " + Dog.class.getName());
        assertThatIllegalArgumentException().isThrownBy(() -> FieldsTest_OwnerTable.builder(new Breeder()));
        assertThat(owners.get(0L).orElseThrow().pets).isEmpty();
    }

    @Test
    void subclassWithNoFieldsOfItsOwnIsStored() {
        String captured = UUID.randomUUID().toString();
        Owner owner = new Owner() {
            final transient String shown = captured;

            @Override
            public String toString() {
                return captured + shown;
            }
        };
        owner.pets.add(new Pet() {});

        assertThat(roundTrip(FieldsTest_OwnerTable.SCHEMA, owner).pets)
                .singleElement()
                .returns("Tama", pet -> pet.name);
    }

    @Test
    void builderOfAClassSetsFieldsAsTheyAre() {
        Login login = new Login(1, "a", "12345678");

        assertThat(FieldsTest_LoginTable.builder(login).modified(5).build().state())
                .containsExactly(1L, "hash of a", "12345678", 5);
        assertThat(FieldsTest_BasketTable.builder().items(List.of("tea")).build().view)
                .containsExactly("tea");
        assertThat(FieldsTest_FlagsTable.builder().isActive(null).build())
                .returns(true, Flags::isAdmin)
                .returns(null, Flags::getActive);
    }
}
