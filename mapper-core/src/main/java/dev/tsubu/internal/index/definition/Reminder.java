package dev.tsubu.internal.index.definition;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.internal.row.Rows;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.RowReader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * A note to look at one entry when its row should have expired. It describes the entry in full, because by then the row
 * is no longer there to ask. The reminders of an index are the members of one ordered set, earliest first.
 *
 * <p>A reminder is only a hint: what happens to the entry is decided by reading the row.
 */
public record Reminder(Ticket ticket, Entry entry) {

    /** Returns the name of the set that holds the reminders of an index. */
    public static byte[] setOf(Rows<?, ?> rows, String indexId) {
        return rows.ownKey("due:" + indexId);
    }

    /** Reads a member: the ticket in 8 bytes, then the array {@code [value, sort bytes, owner, entry id]}. */
    public static Reminder of(Index index, byte[] member) {
        if (member.length <= Long.BYTES) {
            throw Entry.damaged(index, null);
        }
        try {
            RowReader in = new RowReader(Arrays.copyOfRange(member, Long.BYTES, member.length));
            in.readArrayHeader();
            Entry entry = new Entry(index, in.readString(), in.readBytes(), in.readString(), in.readLong());
            return new Reminder(new Ticket(ByteBuffer.wrap(member).getLong()), entry);
        } catch (CorruptRowException e) {
            throw Entry.damaged(index, e);
        }
    }

    public static List<Member> members(List<Reminder> reminders) {
        return reminders.stream().map(Reminder::member).toList();
    }

    public Member member() {
        RawValue member = RawValue.written(out -> {
            out.writeRaw(ByteBuffer.allocate(Long.BYTES).putLong(ticket.bits()).array());
            out.writeArrayHeader(4);
            out.writeString(entry.value());
            out.writeBytes(entry.sort());
            out.writeString(entry.owner());
            out.writeLong(entry.id());
        });
        return new Member(entry.index().reminderSet(), member.bytes());
    }
}
