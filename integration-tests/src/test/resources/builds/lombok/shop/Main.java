package shop;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import lombok.AccessLevel;
import lombok.AllArgsConstructor;
import lombok.Builder;
import lombok.Data;
import lombok.Getter;
import lombok.NonNull;
import lombok.Setter;
import lombok.Value;
import lombok.experimental.Accessors;
import lombok.experimental.FieldDefaults;

final class Main {
    @Getter
    @Setter
    abstract static class Entity {
        @Key
        @Column(rename = 1)
        private long id;
    }

    @Model
    @Getter
    @Setter
    static class Customer extends Entity {
        @Column(rename = 2)
        private boolean isActive;

        @Column(rename = 3)
        private Name name;

        @Column(rename = 4)
        private Score score;
    }

    /** Until Lombok has run, its fields look as if the table could set them. */
    @Embeddable
    @Value
    static class Name {
        @Column(rename = 5)
        @NonNull
        String first;

        @Column(rename = 6)
        String last;
    }

    @Embeddable
    @Data
    @Accessors(fluent = true)
    @FieldDefaults(level = AccessLevel.PRIVATE)
    static class Score {
        @Column(rename = 7)
        int points;
    }

    @Model
    @Value
    static class Tag {
        @Key
        String text;
    }

    /** Its only constructor takes every field. */
    @Model
    @Data
    @Builder
    static class Built {
        @Key
        private long id;

        @Builder.Default
        private int quota = 100;

        @Builder.Default
        private List<String> tags = new ArrayList<>();

        @Builder.Default
        private Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    }

    /** Lombok takes the initializers away from the constructor that is written by hand. */
    @Model
    @Getter
    @Builder
    @AllArgsConstructor
    static class Migrated {
        @Key
        private Long id;

        @Builder.Default
        private int quota = 100;

        @Builder.Default
        private List<String> tags = new ArrayList<>();

        protected Migrated() {}
    }

    @Model
    @Value
    @Builder
    @AllArgsConstructor(access = AccessLevel.PRIVATE)
    static class Frozen {
        @Key
        long id;

        @Builder.Default
        int quota = 100;

        @Builder.Default
        List<String> tags = List.of("a");
    }

    public static void main(String[] arguments) {
        Customer customer = new Customer();
        customer.setId(9);
        customer.setActive(true);
        customer.setName(new Name("a", "b"));
        customer.setScore(new Score().points(8));
        Customer again = Main_CustomerTable.SCHEMA.decode(Main_CustomerTable.SCHEMA.encode(customer));
        System.out.print(HexFormat.of().formatHex(Main_CustomerTable.SCHEMA.encode(again)));
        System.out.print(" " + Main_TagTable.SCHEMA.decode(Main_TagTable.SCHEMA.encode(new Tag("t"))).getText());

        byte[] old = {(byte) 0x80};
        Built built = Main_BuiltTable.SCHEMA.decode(1L, old);
        built.getTags().add("a");
        built.getNames().add("Ada");
        built = Main_BuiltTable.SCHEMA.decode(Main_BuiltTable.SCHEMA.encode(built));
        System.out.print(" " + List.of(built.getQuota(), built.getTags(), built.getNames().contains("ADA")));
        Migrated migrated = Main_MigratedTable.SCHEMA.decode(1L, old);
        migrated.getTags().add("a");
        System.out.print(" " + List.of(migrated.getQuota(), migrated.getTags()));
        Frozen frozen = Main_FrozenTable.SCHEMA.decode(1L, old);
        System.out.print(" " + List.of(frozen.getQuota(), frozen.getTags()));
        byte[] zero = Main_FrozenTable.SCHEMA.encode(Frozen.builder().quota(0).build());
        System.out.print(" " + Main_FrozenTable.SCHEMA.decode(zero).getQuota());
    }
}
