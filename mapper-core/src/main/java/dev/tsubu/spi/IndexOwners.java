package dev.tsubu.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.CorruptRowException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells which row an index entry belongs to, for a store that cleans up while no mapper is open. The store may remove an
 * entry if it finds that row's key absent after it has read the entry: no write that added the entry can commit then.
 *
 * <p>docs/stored-format.md has the layouts. Anything that does not fit one exactly has no owner.
 */
public final class IndexOwners {
    private static final String COLUMN = "(?:\\d+|\\.[^:]*)";
    private static final String UNIQUE = "(?:[ui]:" + COLUMN + "|[UI]:[^:]+)";
    private static final String ORDERED = "(?:o:" + COLUMN + ":" + COLUMN + "?|O:[^:]*:[^:]*)";
    // A namespace may hold any of this too, so it is the colons from the end that fix where the model's name ends.
    private static final Pattern CLAIM = Pattern.compile("(?s)(.+)#" + UNIQUE + ":[^:]*");
    private static final Pattern MEMBERS = Pattern.compile("(?s)(.+)#" + ORDERED + ":[^:]*");
    private static final Pattern REMINDERS = Pattern.compile("(?s)(.+)#due:(?:" + UNIQUE + "|" + ORDERED + ")");
    private static final byte ARRAY_OF_TWO = (byte) 0x92;

    private IndexOwners() {}

    /** Returns the key of the row that a key with this value is a claim of, or null if it is no claim. */
    public static byte @Nullable [] ofKey(byte[] key, byte[] value) {
        // A row is a map, so it never passes, whatever its key.
        if (value.length == 0 || value[0] != ARRAY_OF_TWO) {
            return null;
        }
        Matcher claim = CLAIM.matcher(new String(key, UTF_8));
        return claim.matches() ? rowKey(claim, ownerIn(value, 2)) : null;
    }

    /** Returns the key of the row that a member of this set stands for, or null if the set is no part of an index. */
    public static byte @Nullable [] ofMember(byte[] set, byte[] member) {
        String name = new String(set, UTF_8);
        Matcher members = MEMBERS.matcher(name);
        if (members.matches()) {
            return rowKey(members, ownerBeforeId(member));
        }
        Matcher reminders = REMINDERS.matcher(name);
        return reminders.matches() && member.length > Long.BYTES
                ? rowKey(reminders, ownerIn(Arrays.copyOfRange(member, Long.BYTES, member.length), 4))
                : null;
    }

    /** Reads an array of this size that ends with the owner and the entry's id. */
    private static @Nullable String ownerIn(byte[] array, int size) {
        try {
            RowReader in = new RowReader(array);
            if (in.readArrayHeader() != size) {
                return null;
            }
            for (int i = 2; i < size; i++) {
                in.skipValue();
            }
            String owner = in.readString();
            in.readLong();
            return in.position() == array.length ? owner : null;
        } catch (CorruptRowException otherLayout) {
            return null;
        }
    }

    private static @Nullable String ownerBeforeId(byte[] member) {
        int end = member.length - Long.BYTES - 1;
        int start = end;
        while (start > 0 && member[start - 1] != 0) {
            start--;
        }
        return start > 0 && member[end] == 0 ? new String(member, start, end - start, UTF_8) : null;
    }

    private static byte @Nullable [] rowKey(Matcher name, @Nullable String owner) {
        return owner == null ? null : (name.group(1) + ":" + owner).getBytes(UTF_8);
    }
}
