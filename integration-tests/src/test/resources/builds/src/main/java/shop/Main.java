package shop;

import dev.tsubu.Mapper;
import java.util.Collections;
import java.util.HexFormat;

final class Main {
    public static void main(String[] arguments) {
        try (Mapper mapper = Mapper.open("memory:?timeout=60s")) {
            OrderTable orders = OrderTable.open(mapper);
            orders.put(new Order(1, new Parcel(null, Collections.singletonList(null), new Address(7))));
            System.out.print(HexFormat.of().formatHex(OrderTable.SCHEMA.encode(orders.get(1L).orElseThrow())));
        }
    }
}
