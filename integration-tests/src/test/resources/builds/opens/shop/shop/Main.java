package shop;

import dev.tsubu.CorruptRowException;
import dev.tsubu.Mapper;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;

final class Main {
    @Model
    static final class Customer extends library.Entity {
        @Key
        private long id;
    }

    @Model
    static final class Visit extends library.Stamped {
        @Key
        long id;
    }

    public static void main(String[] arguments) {
        try {
            System.out.println(Main_VisitTable.SCHEMA.decode(Main_VisitTable.SCHEMA.encode(new Visit())).stamp);
        } catch (CorruptRowException e) {
            System.out.println(e.getMessage());
        }
        try (Mapper mapper = Mapper.open("memory:?timeout=60s")) {
            Main_CustomerTable customers;
            try {
                customers = Main_CustomerTable.open(mapper);
            } catch (IllegalStateException e) {
                System.out.print(e.getMessage());
                return;
            }
            Customer customer = new Customer();
            customers.put(customer);
            System.out.print(customers.get(0L).orElseThrow().created() == customer.created());
        }
    }
}
