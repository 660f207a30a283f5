package dev.tsubu.bench.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tsubu.bench.rows.Address;
import dev.tsubu.bench.rows.LineItem;
import dev.tsubu.bench.rows.Plan;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.apache.fory.Fory;
import org.apache.fory.config.CompatibleMode;
import org.apache.fory.config.Language;
import org.apache.fory.logging.LoggerFactory;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.json.JsonMapper;

/** The serializers that need only a class. Each has its classes registered and reuses its buffers. */
final class Reflective {
    private static final List<Class<?>> PARTS = List.of(Plan.class, Address.class, LineItem.class);

    private Reflective() {}

    static <R> Serializer<R> kryo(Class<R> type) {
        Kryo kryo = new Kryo();
        kryo.register(type);
        PARTS.forEach(kryo::register);
        List.of(Instant.class, ArrayList.class, LinkedHashMap.class).forEach(kryo::register);
        Output out = new Output(1024, -1);
        Input in = new Input();
        return new Serializer<>(
                row -> {
                    out.reset();
                    kryo.writeObject(out, row);
                    return out.toBytes();
                },
                bytes -> {
                    in.setBuffer(bytes);
                    return kryo.readObject(in, type);
                });
    }

    /** In the compatible mode, since that lets a schema change as Tsubu does. */
    static <R> Serializer<R> fory(Class<R> type) {
        LoggerFactory.disableLogging();
        Fory fory = Fory.builder()
                .withLanguage(Language.JAVA)
                .withCompatibleMode(CompatibleMode.COMPATIBLE)
                .withRefTracking(false)
                .withAsyncCompilation(false)
                .build();
        fory.register(type);
        PARTS.forEach(fory::register);
        return new Serializer<>(fory::serialize, bytes -> type.cast(fory.deserialize(bytes)));
    }

    static <R> Serializer<R> jackson(Class<R> type) {
        JsonMapper json = JsonMapper.builder()
                .changeDefaultPropertyInclusion(all -> all.withValueInclusion(JsonInclude.Include.NON_NULL))
                // Far quicker than ISO text.
                .enable(DateTimeFeature.WRITE_DATES_AS_TIMESTAMPS)
                .disable(
                        DateTimeFeature.WRITE_DATE_TIMESTAMPS_AS_NANOSECONDS,
                        DateTimeFeature.READ_DATE_TIMESTAMPS_AS_NANOSECONDS)
                .build();
        return new Serializer<>(json.writerFor(type)::writeValueAsBytes, json.readerFor(type)::readValue);
    }
}
