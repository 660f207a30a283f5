package shop;

import dev.tsubu.annotations.Column;
import dev.tsubu.annotations.Embeddable;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import java.util.HexFormat;
import lombok.AccessLevel;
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

    public static void main(String[] arguments) {
        Customer customer = new Customer();
        customer.setId(9);
        customer.setActive(true);
        customer.setName(new Name("a", "b"));
        customer.setScore(new Score().points(8));
        Customer again = Main_CustomerTable.SCHEMA.decode(Main_CustomerTable.SCHEMA.encode(customer));
        System.out.print(HexFormat.of().formatHex(Main_CustomerTable.SCHEMA.encode(again)));
        System.out.print(" " + Main_TagTable.SCHEMA.decode(Main_TagTable.SCHEMA.encode(new Tag("t"))).getText());
    }
}
