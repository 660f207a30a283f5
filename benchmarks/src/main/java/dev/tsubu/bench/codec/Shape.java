package dev.tsubu.bench.codec;

import dev.tsubu.Schema;
import dev.tsubu.bench.rows.FileMeta;
import dev.tsubu.bench.rows.FileMetaTable;
import dev.tsubu.bench.rows.Order;
import dev.tsubu.bench.rows.OrderTable;
import dev.tsubu.bench.rows.Samples;
import dev.tsubu.bench.rows.User;
import dev.tsubu.bench.rows.UserTable;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** The rows that the codecs are measured on. */
public enum Shape {
    TINY,
    USER,
    ORDER;

    /** Returns this shape's rows in the hands of a contender, which has been seen to give each of them back. */
    Trips<?> tripsOf(Contender contender) {
        if (contender == Contender.TSUBU) {
            return switch (this) {
                case TINY -> tsubu(FileMetaTable.SCHEMA, Samples::fileMeta, FileMeta::fileId);
                case USER -> tsubu(UserTable.SCHEMA, Samples::user, User::id);
                case ORDER -> tsubu(OrderTable.SCHEMA, Samples::order, Order::id);
            };
        }
        return switch (this) {
            case TINY ->
                peer(
                        contender,
                        Keyless.Tiny.class,
                        n -> Keyless.Tiny.of(Samples.fileMeta(n)),
                        Protobuf::tiny,
                        Msgpack::tiny);
            case USER ->
                peer(
                        contender,
                        Keyless.Person.class,
                        n -> Keyless.Person.of(Samples.user(n)),
                        Protobuf::user,
                        Msgpack::user);
            case ORDER ->
                peer(
                        contender,
                        Keyless.Purchase.class,
                        n -> Keyless.Purchase.of(Samples.order(n)),
                        Protobuf::order,
                        Msgpack::order);
        };
    }

    static <K, R> Trips<R> tsubu(Schema<K, R> schema, IntFunction<R> sample, Function<R, K> keyOf) {
        List<K> keys = Samples.first(Samples.COUNT, n -> keyOf.apply(sample.apply(n)));
        return new Trips<>(sample, schema::encode, (n, bytes) -> schema.decode(keys.get(n), bytes));
    }

    private static <R> Trips<R> peer(
            Contender contender,
            Class<R> type,
            IntFunction<R> sample,
            Supplier<Serializer<R>> protobuf,
            Function<Msgpack, Serializer<R>> msgpack) {
        Serializer<R> serializer = switch (contender) {
            case PROTOBUF -> protobuf.get();
            case KRYO -> Reflective.kryo(type);
            case JACKSON -> Reflective.jackson(type);
            case MSGPACK -> msgpack.apply(new Msgpack());
            case FORY -> Reflective.fory(type);
            case TSUBU -> throw new IllegalArgumentException("Tsubu is no peer");
        };
        Function<byte[], R> decode = serializer.decode();
        return new Trips<>(sample, serializer.encode(), (n, bytes) -> decode.apply(bytes));
    }
}
