package dev.tsubu.internal.index.definition;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.CorruptRowException;
import dev.tsubu.internal.msgpack.RawValue;
import dev.tsubu.spi.OrderedSetSupport.Member;
import dev.tsubu.spi.RowReader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row's place in one index: a claim, or a member of an ordered set.
 *
 * @param value the text of the indexed value
 * @param sort what orders a member; empty for a claim
 * @param owner the text of the row's key
 * @param id shared by the row's entries in the index, and renewed so that removing an old entry can never hit a newer one
 */
@SuppressWarnings("ArrayRecordComponent") // Compared by place().
public record Entry(Index index, String value, byte[] sort, String owner, long id) {
    /** Reads a claim: the array {@code [owner, id]}. */
    public static Entry ofClaim(Index index, String value, byte[] claim) {
        try {
            RowReader in = new RowReader(claim);
            in.readArrayHeader();
            return new Entry(index, value, new byte[0], in.readString(), in.readLong());
        } catch (CorruptRowException e) {
            throw damaged(index, e);
        }
    }

    /** Reads a member: its position, then its id. */
    public static Entry ofMember(Index index, String value, byte[] member) {
        int end = member.length - Long.BYTES - 1;
        int start = end;
        // A key's text holds no zero byte.
        while (start > 0 && member[start - 1] != 0) {
            start--;
        }
        if (start <= 0 || member[end] != 0) {
            throw damaged(index, null);
        }
        String owner = new String(member, start, end - start, UTF_8);
        long id = ByteBuffer.wrap(member).getLong(end + 1);
        return new Entry(index, value, Arrays.copyOf(member, start - 1), owner, id);
    }

    /** Returns those of the entries that are claims. */
    public static List<Entry> claims(List<Entry> entries) {
        return entries.stream().filter(entry -> entry.index.isUnique()).toList();
    }

    /** Returns the members of those of the entries that are not claims. */
    public static List<Member> members(List<Entry> entries) {
        return entries.stream()
                .filter(entry -> !entry.index.isUnique())
                .map(Entry::member)
                .toList();
    }

    public Entry withId(long newId) {
        return new Entry(index, value, sort, owner, newId);
    }

    /** Returns the key of the claim, or the name of the set. */
    public byte[] key() {
        return index.keyOf(value);
    }

    public byte[] claim() {
        return RawValue.written(out -> {
                    out.writeArrayHeader(2);
                    out.writeString(owner);
                    out.writeLong(id);
                })
                .bytes();
    }

    /** Returns the sort value and the owner, each ended by a zero byte: what a cursor points at. */
    public byte[] position() {
        byte[] key = owner.getBytes(UTF_8);
        return ByteBuffer.allocate(sort.length + key.length + 2)
                .put(sort)
                .put((byte) 0)
                .put(key)
                .array();
    }

    public Member member() {
        byte[] position = position();
        return new Member(
                key(),
                ByteBuffer.allocate(position.length + Long.BYTES)
                        .put(position)
                        .putLong(id)
                        .array());
    }

    /** Returns where it stands in its index, whatever its row and its id. */
    public Place place() {
        return new Place(value, ByteBuffer.wrap(sort));
    }

    /** Returns what tells this claim from those of other values and indexes. */
    public String claimName() {
        return index.id() + ":" + value;
    }

    static CorruptRowException damaged(Index index, @Nullable Throwable cause) {
        return new CorruptRowException(
                "An entry of the index " + index.label() + " is not one that Tsubu wrote. Drop the index and"
                        + " rebuild it",
                null,
                cause);
    }

    /** An indexed value and a sort value. */
    public record Place(String value, ByteBuffer sort) {}
}
