package dev.tsubu.it.table;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.Mapper;
import dev.tsubu.ReadThrough;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.testkit.TestServer;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a store cannot do is refused by name before any I/O. */
class RefusalTest {
    @AutoClose
    private static final TestServer SILENT = TestServer.memcached();

    @BeforeAll
    static void freeze() {
        SILENT.freeze();
    }

    @ParameterizedTest
    @CsvSource({
        "tyrant://HOST, @Version, COMPARE_AND_SET",
        "tyrant://HOST, @ExpiresAt, EXPIRY",
        "tyrant://HOST, update, COMPARE_AND_SET",
        "tyrant://HOST, ReadThrough, COMPARE_AND_SET",
        "kumofs://HOST, @Version, INSERT",
        "kumofs://HOST, @ExpiresAt, expiry=true",
        "kumofs://HOST, insert, INSERT",
        "kumofs://HOST, getOrCreate, INSERT",
        "memory:?like=memcached, scan, SCAN",
        "memory:?like=memcached, sweepIndexes, SCAN",
        "memory:, history, Drip",
        "memory:?format=data-model, @Version, native format",
        "memory:?format=data-model, ReadThrough, native format",
    })
    void namesTheFeatureAndTheReason(String uri, String feature, String reason) {
        try (Mapper mapper = Mapper.open(uri.replace("HOST", "127.0.0.1:" + SILENT.port()))) {
            assertThatThrownBy(() -> use(feature, mapper))
                    .isInstanceOf(UnsupportedByStoreException.class)
                    .hasMessageContainingAll(feature, reason);
        }
    }

    private static Object use(String feature, Mapper mapper) {
        CounterTable counters = CounterTable.open(mapper);
        return switch (feature) {
            case "@Version" -> VersionTest_FormTable.open(mapper);
            case "@ExpiresAt" -> ExpiryTest_OfferTable.open(mapper);
            case "ReadThrough" -> ReadThrough.of(counters, keys -> Map.of());
            case "update" -> counters.update("a", Counter::plusOne);
            case "insert" -> counters.insert(new Counter("a", 1));
            case "getOrCreate" -> counters.getOrCreate("a", name -> new Counter(name, 1));
            case "scan" -> counters.scan();
            case "sweepIndexes" -> counters.sweepIndexes();
            case "history" -> counters.history("a", 1);
            default -> throw new IllegalArgumentException(feature);
        };
    }
}
