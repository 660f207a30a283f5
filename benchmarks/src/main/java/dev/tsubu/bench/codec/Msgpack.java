package dev.tsubu.bench.codec;

import dev.tsubu.bench.rows.Address;
import dev.tsubu.bench.rows.LineItem;
import dev.tsubu.bench.rows.Plan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessageUnpacker;
import org.msgpack.core.buffer.ArrayBufferInput;

/** Hand-written codecs for the bytes that Tsubu writes, on one reused packer and unpacker of msgpack-core. */
@SuppressWarnings("EnumOrdinal") // It is the quickest way, and nothing is kept.
final class Msgpack {
    private static final Plan[] PLANS = Plan.values();

    private final MessageBufferPacker out = MessagePack.newDefaultBufferPacker();
    private final ArrayBufferInput input = new ArrayBufferInput(new byte[0]);
    private final MessageUnpacker in = MessagePack.newDefaultUnpacker(input);

    private interface Pack<R> {
        void pack(R row) throws IOException;
    }

    private interface Unpack<R> {
        R unpack() throws IOException;
    }

    Serializer<Keyless.Tiny> tiny() {
        return serializer(this::packTiny, this::unpackTiny);
    }

    Serializer<Keyless.Person> user() {
        return serializer(this::packUser, this::unpackUser);
    }

    Serializer<Keyless.Purchase> order() {
        return serializer(this::packOrder, this::unpackOrder);
    }

    private <R> Serializer<R> serializer(Pack<R> pack, Unpack<R> unpack) {
        return new Serializer<>(
                row -> {
                    try {
                        out.clear();
                        pack.pack(row);
                        return out.toByteArray();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                bytes -> {
                    try {
                        input.reset(bytes);
                        in.reset(input);
                        return unpack.unpack();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
    }

    private void packTiny(Keyless.Tiny row) throws IOException {
        out.packMapHeader(row.isBroken() == null ? 2 : 3);
        out.packInt(2).packInt(row.mediaType());
        out.packInt(3).packInt(row.clientType());
        if (row.isBroken() != null) {
            out.packInt(4).packBoolean(row.isBroken());
        }
    }

    private Keyless.Tiny unpackTiny() throws IOException {
        int mediaType = 0;
        int clientType = 0;
        Boolean isBroken = null;
        for (int left = in.unpackMapHeader(); left > 0; left--) {
            switch (in.unpackInt()) {
                case 2 -> mediaType = in.unpackInt();
                case 3 -> clientType = in.unpackInt();
                case 4 -> isBroken = in.unpackBoolean();
                default -> in.skipValue();
            }
        }
        return new Keyless.Tiny(mediaType, clientType, isBroken);
    }

    private void packUser(Keyless.Person row) throws IOException {
        out.packMapHeader(row.nickname() == null ? 11 : 12);
        out.packInt(1).packString(row.name());
        out.packInt(2).packString(row.email());
        out.packInt(3).packString(row.org());
        out.packInt(4).packString(row.locale());
        out.packInt(5).packInt(row.age());
        out.packInt(6).packInt(row.logins());
        out.packInt(7).packLong(row.balance());
        out.packInt(8).packDouble(row.score());
        out.packInt(9).packBoolean(row.active());
        out.packInt(10).packInt(row.plan().ordinal() + 1);
        out.packInt(11).packTimestamp(row.createdAt());
        if (row.nickname() != null) {
            out.packInt(12).packString(row.nickname());
        }
    }

    private Keyless.Person unpackUser() throws IOException {
        String name = "";
        String email = "";
        String org = "";
        String locale = "";
        int age = 0;
        int logins = 0;
        long balance = 0;
        double score = 0;
        boolean active = false;
        Plan plan = Plan.FREE;
        Instant createdAt = Instant.EPOCH;
        String nickname = null;
        for (int left = in.unpackMapHeader(); left > 0; left--) {
            switch (in.unpackInt()) {
                case 1 -> name = in.unpackString();
                case 2 -> email = in.unpackString();
                case 3 -> org = in.unpackString();
                case 4 -> locale = in.unpackString();
                case 5 -> age = in.unpackInt();
                case 6 -> logins = in.unpackInt();
                case 7 -> balance = in.unpackLong();
                case 8 -> score = in.unpackDouble();
                case 9 -> active = in.unpackBoolean();
                case 10 -> plan = PLANS[in.unpackInt() - 1];
                case 11 -> createdAt = in.unpackTimestamp();
                case 12 -> nickname = in.unpackString();
                default -> in.skipValue();
            }
        }
        return new Keyless.Person(
                name, email, org, locale, age, logins, balance, score, active, plan, createdAt, nickname);
    }

    private void packOrder(Keyless.Purchase row) throws IOException {
        out.packMapHeader(4);
        out.packInt(1).packLong(row.customer());
        out.packInt(2).packMapHeader(4);
        out.packInt(1).packString(row.address().street());
        out.packInt(2).packString(row.address().city());
        out.packInt(3).packString(row.address().zip());
        out.packInt(4).packString(row.address().country());
        out.packInt(3).packArrayHeader(row.items().size());
        for (LineItem item : row.items()) {
            out.packMapHeader(3);
            out.packInt(1).packString(item.sku());
            out.packInt(2).packInt(item.quantity());
            out.packInt(3).packLong(item.cents());
        }
        out.packInt(4).packMapHeader(row.labels().size());
        for (Map.Entry<String, String> label : row.labels().entrySet()) {
            out.packString(label.getKey()).packString(label.getValue());
        }
    }

    private Keyless.Purchase unpackOrder() throws IOException {
        long customer = 0;
        Address address = null;
        List<LineItem> items = new ArrayList<>();
        Map<String, String> labels = new LinkedHashMap<>();
        for (int left = in.unpackMapHeader(); left > 0; left--) {
            switch (in.unpackInt()) {
                case 1 -> customer = in.unpackLong();
                case 2 -> address = unpackAddress();
                case 3 -> {
                    for (int i = in.unpackArrayHeader(); i > 0; i--) {
                        items.add(unpackItem());
                    }
                }
                case 4 -> {
                    for (int i = in.unpackMapHeader(); i > 0; i--) {
                        labels.put(in.unpackString(), in.unpackString());
                    }
                }
                default -> in.skipValue();
            }
        }
        return new Keyless.Purchase(customer, Objects.requireNonNull(address), items, labels);
    }

    private Address unpackAddress() throws IOException {
        String street = "";
        String city = "";
        String zip = "";
        String country = "";
        for (int left = in.unpackMapHeader(); left > 0; left--) {
            switch (in.unpackInt()) {
                case 1 -> street = in.unpackString();
                case 2 -> city = in.unpackString();
                case 3 -> zip = in.unpackString();
                case 4 -> country = in.unpackString();
                default -> in.skipValue();
            }
        }
        return new Address(street, city, zip, country);
    }

    private LineItem unpackItem() throws IOException {
        String sku = "";
        int quantity = 0;
        long cents = 0;
        for (int left = in.unpackMapHeader(); left > 0; left--) {
            switch (in.unpackInt()) {
                case 1 -> sku = in.unpackString();
                case 2 -> quantity = in.unpackInt();
                case 3 -> cents = in.unpackLong();
                default -> in.skipValue();
            }
        }
        return new LineItem(sku, quantity, cents);
    }
}
