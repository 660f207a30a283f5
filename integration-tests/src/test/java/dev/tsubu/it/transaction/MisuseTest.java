package dev.tsubu.it.transaction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.tsubu.Counters;
import dev.tsubu.Mapper;
import dev.tsubu.ReadThrough;
import dev.tsubu.Transaction;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MisuseTest {
    private static final Note NOTE = new Note(1, "kept");

    private final Mapper mapper = Mapper.open("memory:");
    private final Mapper other = Mapper.open("memory:");
    private final NoteTable notes = NoteTable.open(mapper);
    private final NoteTable otherNotes = NoteTable.open(other);

    @AfterEach
    void close() {
        mapper.close();
        other.close();
    }

    @Test
    void nothingThatRetriesStartsInsideAFunctionThatMayRunAgain() {
        notes.put(NOTE);
        List<Runnable> nested = List.of(
                () -> notes.update(2L, note -> note),
                () -> otherNotes.compute(2L, note -> Optional.of(new Note(2, "repeated"))),
                () -> mapper.useTransaction(tx -> tx.delete(notes, 1L)));

        for (Runnable inner : nested) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> notes.update(1L, note -> after(inner, note)))
                    .withMessageContaining("use one Mapper.inTransaction");
            assertThatIllegalStateException().isThrownBy(() -> notes.compute(1L, note -> after(inner, note)));
            assertThatIllegalStateException()
                    .isThrownBy(() -> mapper.useTransaction(tx -> inner.run()))
                    .withMessageContaining("tx.put(table, row)");
        }

        assertThat(notes.update(1L, note -> note)).contains(NOTE);
        assertThat(otherNotes.scan()).isEmpty();
    }

    @Test
    void noWriteBypassesItsTransaction() {
        notes.put(NOTE);
        NewerNoteTable expiring = NewerNoteTable.open(other);
        Note added = new Note(2, "bypassed");
        List<Runnable> writes = List.of(
                () -> notes.insert(added),
                () -> notes.put(added),
                () -> notes.putAll(List.of(added)),
                () -> notes.getOrCreate(2L, key -> added),
                () -> notes.delete(1L),
                () -> notes.deleteAll(List.of(1L)),
                () -> expiring.getAndTouch(1L));

        for (Runnable write : writes) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> mapper.useTransaction(tx -> write.run()))
                    .withMessageContaining("Transaction");
        }
        assertThat(notes.scan()).containsOnly(NOTE);
    }

    @Test
    void countersAndCachesWorkInsideAnyFunction() {
        notes.put(NOTE);
        Counters calls = mapper.counters("calls");
        ReadThrough<Long, Note> cache =
                ReadThrough.of(otherNotes, keys -> mapper.inTransaction(tx -> tx.getAll(notes, List.copyOf(keys))));
        Runnable allowed = () -> {
            calls.add("all", 1);
            assertThat(cache.get(1L)).contains(NOTE);
            cache.invalidate(1L);
            cache.invalidateAll(List.of(1L));
        };

        notes.update(1L, note -> after(allowed, note));
        mapper.useTransaction(tx -> {
            allowed.run();
            assertThatIllegalStateException().isThrownBy(() -> notes.put(NOTE));
        });

        assertThat(calls.get("all")).isEqualTo(2);
    }

    @Test
    void aTransactionServesOneFunctionOneThreadAndOneMapper() {
        Transaction ended = mapper.inTransaction(tx -> tx);
        assertThatIllegalStateException()
                .isThrownBy(() -> ended.put(notes, NOTE))
                .withMessageContaining("has ended");

        mapper.useTransaction(tx -> {
            Sites.elsewhere(() -> assertThatIllegalStateException()
                    .isThrownBy(() -> tx.put(notes, NOTE))
                    .withMessageContaining("another thread"));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> tx.put(otherNotes, NOTE))
                    .withMessageContaining("another mapper");
        });

        assertThat(notes.scan()).isEmpty();
        assertThat(otherNotes.scan()).isEmpty();
    }

    @Test
    void aRowCannotBeWrittenByTwoRoutesAtOnce() {
        notes.put(NOTE);
        NewerNoteTable newer = NewerNoteTable.open(mapper);

        assertThatIllegalStateException()
                .isThrownBy(() -> mapper.useTransaction(tx ->
                        tx.update(notes, 1L, note -> after(() -> tx.delete(notes, 1L), note))))
                .withMessageContaining("wrote the row that it was given");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> mapper.useTransaction(tx -> {
                    tx.delete(notes, 1L);
                    tx.delete(newer, 1L);
                }))
                .withMessageContaining("another model");
        assertThat(notes.scan()).containsOnly(NOTE);
    }

    private static <T> T after(Runnable action, T result) {
        action.run();
        return result;
    }
}
