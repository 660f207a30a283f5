package dev.tsubu.driver.drip.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsubu.drip.DripException;
import dev.tsubu.drip.NewEntry;
import dev.tsubu.drip.TagRange;
import dev.tsubu.drip.WriteOutcome;
import dev.tsubu.spi.Batches;
import dev.tsubu.spi.Deadline;
import dev.tsubu.spi.OrderedSetSupport.Member;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ordered sets whose members are live tags. Drip indexes those apart from the dead, so removed members cost nothing. */
final class OrderedSets {
    private final Connection connection;

    OrderedSets(Connection connection) {
        this.connection = connection;
    }

    static NewEntry entry(Member member, boolean present) {
        return NewEntry.of(Layout.memberValue(present), Layout.memberTag(member.set(), member.bytes()));
    }

    void setPresent(List<Member> members, boolean present, Deadline deadline) {

        List<NewEntry> entries =
                members.stream().map(member -> entry(member, present)).toList();
        for (WriteOutcome outcome : connection.write(deadline, drip -> drip.writeAll(entries))) {
            DripException failure = outcome.failure();
            if (failure != null) {
                throw Connection.translate(failure);
            }
        }
    }

    List<byte[]> range(
            byte[] set, byte[] from, byte @Nullable [] toExclusive, boolean descending, int limit, Deadline deadline) {
        String end = toExclusive == null ? Layout.afterSet(set) : Layout.memberTag(set, toExclusive);
        TagRange range = new TagRange(Layout.memberTag(set, from), end, descending);
        return connection.call(deadline, drip -> drip.scanTags(range, limit)).stream()
                .map(head -> Layout.member(head.tag()))
                .toList();
    }

    Batches<byte[]> names(byte[] prefix) {
        TagPages pages = new TagPages(connection, TagRange.prefix(Layout.setsPrefix(prefix)), OrderedSets::laterSets);
        return deadline -> pages.next(
                deadline,
                page -> page.stream()
                        .map(head -> Layout.setName(head.tag()))
                        .distinct()
                        .map(name -> name.getBytes(UTF_8))
                        .toList());
    }

    private static TagRange laterSets(TagRange range, String memberTag) {
        return new TagRange(Layout.afterSet(Layout.setName(memberTag).getBytes(UTF_8)), range.toExclusive(), false);
    }
}
