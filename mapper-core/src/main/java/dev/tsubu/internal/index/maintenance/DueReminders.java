package dev.tsubu.internal.index.maintenance;

import dev.tsubu.CorruptRowException;
import dev.tsubu.MapperException;
import dev.tsubu.internal.index.Members;
import dev.tsubu.internal.index.definition.Index;
import dev.tsubu.internal.index.definition.Reminder;
import dev.tsubu.internal.index.definition.Ticket;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.internal.store.Call;
import dev.tsubu.internal.store.Chunks;
import dev.tsubu.internal.store.Store;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.OrderedSetSupport.Member;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Works through the reminders of one index as they come due. For one thread. */
final class DueReminders<K, R> {

    // A reminder is stored before its row is, and a row may have only a moment to live. Its writer gets this long.
    private static final Duration GRACE = Duration.ofSeconds(2);
    // Then the mapper's other indexes have their turn.
    private static final Duration TURN = Duration.ofSeconds(1);
    private static final Duration LEASE = Duration.ofSeconds(10);
    private static final byte[] START = new byte[0];

    private final Rows<K, R> rows;
    private final Store store;
    private final Index index;
    private final Lease lease;

    // Kept between turns, so that reminders that cannot be dealt with now do not hide those behind them.
    private byte[] from = START;

    DueReminders(Rows<K, R> rows, Store store, Index index) {
        this.rows = rows;
        this.store = store;
        this.index = index;
        this.lease = new Lease(store, rows.ownKey("upkeep:" + index.id()), LEASE);
    }

    /** Takes one turn, unless another process is at it, and returns whether more is due. With nothing due, it reads once. */
    boolean takeTurn(Consumer<MapperException> onFailure) {
        Call call = store.backgroundCall("upkeep", () -> {});
        byte[] to = Ticket.boundAfter(store.settings().clock().millis() - GRACE.toMillis());
        List<byte[]> window = Members.window(store, index.reminderSet(), from, to, call);
        if (window.isEmpty() || !lease.take(call)) {
            from = START;
            return false;
        }
        Deadline end = Deadline.after(TURN);
        try {
            while (true) {
                from = window.size() < Chunks.BATCH ? START : Members.after(window);
                dealWith(window, onFailure, call);
                if (from.length == 0 || end.hasPassed()) {
                    return from.length > 0;
                }
                window = Members.window(store, index.reminderSet(), from, to, call);
            }
        } finally {
            call.nextBatch();
            lease.release(call);
        }
    }

    private void dealWith(List<byte[]> window, Consumer<MapperException> onFailure, Call call) {
        List<Reminder> reminders = new ArrayList<>();
        List<Member> damaged = new ArrayList<>();
        for (byte[] member : window) {
            try {
                reminders.add(Reminder.of(index, member));
            } catch (CorruptRowException notOurs) {
                damaged.add(new Member(index.reminderSet(), member));
            }
        }
        call.nextBatch();
        store.removeMembers(damaged, call);
        for (List<Reminder> part :
                Chunks.bySize(reminders, reminder -> reminder.ticket().rowBytes())) {
            call.nextBatch();
            settle(new ReminderBatch<>(rows, store, part, call), onFailure, call);
        }
    }

    private void settle(ReminderBatch<K, R> batch, Consumer<MapperException> onFailure, Call call) {
        call.nextBatch();
        batch.removeOrphaned();
        try {
            call.nextBatch();
            batch.removeDisowned();
            batch.postponeHeld();
        } catch (MapperException e) {
            // These steps store something, which a full store refuses. The next windows may make room.
            onFailure.accept(e);
        }
    }
}
