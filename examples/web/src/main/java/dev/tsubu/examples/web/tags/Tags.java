package dev.tsubu.examples.web.tags;

import dev.tsubu.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Ranks the tags by their use. */
@Service
public class Tags {
    private final TagTable tags;

    Tags(TagTable tags) {
        this.tags = tags;
    }

    /** Counts the change of one article's tags, in the transaction that changes the article. */
    public void recount(Transaction tx, Set<String> before, Set<String> after) {
        List<String> changed = Stream.concat(before.stream(), after.stream())
                .filter(name -> before.contains(name) != after.contains(name))
                .toList();
        Map<String, Tag> known = tx.getAll(tags, changed);
        for (String name : changed) {
            long articles = known.getOrDefault(name, new Tag(name, 0)).articles() + (after.contains(name) ? 1 : -1);
            if (articles == 0) {
                tx.delete(tags, name);
            } else {
                tx.put(tags, new Tag(name, articles));
            }
        }
    }

    List<String> mostUsed() {
        return tags.orderedByArticles().descending().page(100, null).rows().stream()
                .map(Tag::name)
                .toList();
    }
}
