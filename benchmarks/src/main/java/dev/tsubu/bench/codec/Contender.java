package dev.tsubu.bench.codec;

/** The serializers that are compared. */
public enum Contender {
    TSUBU("Tsubu"),
    PROTOBUF("protobuf"),
    KRYO("Kryo"),
    JACKSON("Jackson JSON"),
    MSGPACK("msgpack-core"),
    FORY("Fory");

    final String title;

    Contender(String title) {
        this.title = title;
    }
}
