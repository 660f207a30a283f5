package dev.tsubu.bench.codec;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import dev.tsubu.bench.rows.Address;
import dev.tsubu.bench.rows.LineItem;
import dev.tsubu.bench.rows.Plan;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Protobuf, with the conversion between records and messages that an application would write. */
@SuppressWarnings("EnumOrdinal") // It is the quickest way, and nothing is kept.
final class Protobuf {
    private static final Plan[] PLANS = Plan.values();

    private Protobuf() {}

    static Serializer<Keyless.Tiny> tiny() {
        return new Serializer<>(Protobuf::encodeTiny, Protobuf::decodeTiny);
    }

    static Serializer<Keyless.Person> user() {
        return new Serializer<>(Protobuf::encodeUser, Protobuf::decodeUser);
    }

    static Serializer<Keyless.Purchase> order() {
        return new Serializer<>(Protobuf::encodeOrder, Protobuf::decodeOrder);
    }

    private static byte[] encodeTiny(Keyless.Tiny row) {
        var message =
                Messages.FileMeta.newBuilder().setMediaType(row.mediaType()).setClientType(row.clientType());
        if (row.isBroken() != null) {
            message.setIsBroken(row.isBroken());
        }
        return message.build().toByteArray();
    }

    private static Keyless.Tiny decodeTiny(byte[] bytes) {
        var m = parse(Messages.FileMeta.parser(), bytes);
        return new Keyless.Tiny(m.getMediaType(), m.getClientType(), m.hasIsBroken() ? m.getIsBroken() : null);
    }

    private static byte[] encodeUser(Keyless.Person row) {
        Instant created = row.createdAt();
        var message = Messages.User.newBuilder()
                .setName(row.name())
                .setEmail(row.email())
                .setOrg(row.org())
                .setLocale(row.locale())
                .setAge(row.age())
                .setLogins(row.logins())
                .setBalance(row.balance())
                .setScore(row.score())
                .setActive(row.active())
                .setPlan(row.plan().ordinal())
                .setCreatedSeconds(created.getEpochSecond())
                .setCreatedNanos(created.getNano());
        if (row.nickname() != null) {
            message.setNickname(row.nickname());
        }
        return message.build().toByteArray();
    }

    private static Keyless.Person decodeUser(byte[] bytes) {
        var m = parse(Messages.User.parser(), bytes);
        return new Keyless.Person(
                m.getName(),
                m.getEmail(),
                m.getOrg(),
                m.getLocale(),
                m.getAge(),
                m.getLogins(),
                m.getBalance(),
                m.getScore(),
                m.getActive(),
                PLANS[m.getPlan()],
                Instant.ofEpochSecond(m.getCreatedSeconds(), m.getCreatedNanos()),
                m.hasNickname() ? m.getNickname() : null);
    }

    private static byte[] encodeOrder(Keyless.Purchase row) {
        Address to = row.address();
        var message = Messages.Order.newBuilder()
                .setCustomer(row.customer())
                .setAddress(Messages.Order.Address.newBuilder()
                        .setStreet(to.street())
                        .setCity(to.city())
                        .setZip(to.zip())
                        .setCountry(to.country()))
                .putAllLabels(row.labels());
        for (LineItem item : row.items()) {
            message.addItems(Messages.Order.LineItem.newBuilder()
                    .setSku(item.sku())
                    .setQuantity(item.quantity())
                    .setCents(item.cents()));
        }
        return message.build().toByteArray();
    }

    private static Keyless.Purchase decodeOrder(byte[] bytes) {
        var m = parse(Messages.Order.parser(), bytes);
        var to = m.getAddress();
        List<LineItem> items = new ArrayList<>(m.getItemsCount());
        for (var item : m.getItemsList()) {
            items.add(new LineItem(item.getSku(), item.getQuantity(), item.getCents()));
        }
        return new Keyless.Purchase(
                m.getCustomer(),
                new Address(to.getStreet(), to.getCity(), to.getZip(), to.getCountry()),
                items,
                m.getLabelsMap());
    }

    private static <M> M parse(Parser<M> parser, byte[] bytes) {
        try {
            return parser.parseFrom(bytes);
        } catch (InvalidProtocolBufferException e) {
            throw new UncheckedIOException(e);
        }
    }
}
