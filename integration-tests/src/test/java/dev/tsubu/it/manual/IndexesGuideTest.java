package dev.tsubu.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.Page;
import dev.tsubu.Query;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IndexesGuideTest {
    @Test
    void finders() {
        try (Mapper mapper = Mapper.open("memory:")) {
            MemberTable members = MemberTable.open(mapper);
            members.put(new Member(-1, "ada@example.com", null, 36));
            IntStream.range(0, 200).forEach(id -> members.put(new Member(id, null, "acme", id / 3)));

            Optional<Member> ada = members.findByEmail("Ada@example.com");

            Query<Integer, Member> thirties =
                    members.findByOrg("acme").range(30, 40).descending();
            Page<Member> first = thirties.page(20, null);
            Page<Member> second = thirties.page(20, first.next());

            assertThat(ada).isPresent();
            assertThat(first.rows()).map(Member::age).hasSize(20).startsWith(39);
            assertThat(second.rows()).map(Member::age).hasSize(10).endsWith(30);
        }
    }
}
