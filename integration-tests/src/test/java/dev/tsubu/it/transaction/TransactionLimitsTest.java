package dev.tsubu.it.transaction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tsubu.LimitExceededException;
import dev.tsubu.Mapper;
import dev.tsubu.Transaction;
import dev.tsubu.UnsupportedByStoreException;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class TransactionLimitsTest {
    private static final String MEBIBYTE = "x".repeat((1 << 20) - 100);

    @ParameterizedTest
    @MethodSource(Sites.ATOMIC)
    void aThousandRowsCommitAndOneMoreStoresNothing(Site site) {
        Mapper mapper = site.mapper();
        NoteTable notes = NoteTable.open(mapper);

        assertThatThrownBy(() -> mapper.useTransaction(tx -> {
                    putMany(tx, notes, 1000, "a");
                    tx.get(notes, -1L);
                }))
                .isInstanceOf(LimitExceededException.class)
                .hasMessageContainingAll("1000 rows", "No row was changed");
        assertThat(notes.scan()).isEmpty();

        mapper.useTransaction(tx -> putMany(tx, notes, 1000, "a"));
        assertThat(notes.scan()).hasSize(1000);
    }

    @ParameterizedTest
    @MethodSource(Sites.ATOMIC)
    @Tag("slow")
    void sixteenMebibytesCommitAndCanBeRewritten(Site site) {
        Mapper mapper = site.mapper();
        NoteTable notes = NoteTable.open(mapper);

        mapper.useTransaction(tx -> putMany(tx, notes, 16, MEBIBYTE));
        mapper.useTransaction(tx -> putMany(tx, notes, 16, MEBIBYTE + "y"));

        assertThat(notes.scan().map(note -> note.text().length())).hasSize(16).containsOnly(MEBIBYTE.length() + 1);
    }

    @Test
    void tooManyBytesStoreNothingEvenIfTheFunctionCatchesTheError() {
        try (Mapper mapper = Mapper.open("memory:")) {
            NoteTable notes = NoteTable.open(mapper);

            assertThatThrownBy(() ->
                            mapper.useTransaction(tx -> assertThatThrownBy(() -> putMany(tx, notes, 17, MEBIBYTE))
                                    .isInstanceOf(LimitExceededException.class)))
                    .isInstanceOf(LimitExceededException.class)
                    .hasMessageContaining("16 MiB");
            assertThat(notes.scan()).isEmpty();

            List<Long> keys = LongStream.range(0, 17).boxed().toList();
            keys.forEach(key -> notes.put(new Note(key, MEBIBYTE)));
            assertThatThrownBy(() -> mapper.inTransaction(tx -> tx.getAll(notes, keys)))
                    .isInstanceOf(LimitExceededException.class);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MEMCACHED", "LIKE_MEMCACHED", "CLUSTER"})
    void aStoreWithoutTransactionsIsRefusedBeforeTheFunctionRuns(Stores store) {
        try (Site site = store.open()) {
            AtomicBoolean ran = new AtomicBoolean();

            assertThatThrownBy(() -> site.mapper().useTransaction(tx -> ran.set(true)))
                    .isInstanceOf(UnsupportedByStoreException.class)
                    .hasMessageContainingAll(
                            "transaction",
                            site.driver().name(),
                            store == Stores.CLUSTER ? "hash tag" : "ATOMIC_COMMIT");
            assertThat(ran).isFalse();
        }
    }

    private static void putMany(Transaction tx, NoteTable notes, int count, String text) {
        LongStream.range(0, count).forEach(id -> tx.put(notes, new Note(id, text)));
    }
}
