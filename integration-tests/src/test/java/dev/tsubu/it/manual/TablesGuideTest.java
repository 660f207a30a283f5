package dev.tsubu.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.MapperListener;
import dev.tsubu.ReadThrough;
import dev.tsubu.it.TestClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The snippets of the pages on tables, stores and caching. */
class TablesGuideTest {
    @Test
    void changingARow() {
        try (Mapper mapper = Mapper.open("memory:")) {
            ArticleTable articles = ArticleTable.open(mapper);
            String slug = articles.put(new Article("hello", "Hello", 0, 0)).slug();

            articles.update(
                    slug, a -> ArticleTable.builder(a).likes(a.likes() + 1).build());

            assertThat(articles.get(slug).map(Article::likes)).contains(1);
        }
    }

    @Test
    void theBuilder() {
        TestClock clock = TestClock.stopped();
        List<String> lines = new ArrayList<>();
        Consumer<String> log = lines::add;
        MapperListener listener = new MapperListener() {
            @Override
            public void onWarning(String table, String message, Throwable cause) {
                log.accept(table + ": " + message);
            }
        };
        try (Mapper mapper =
                Mapper.builder("memory:").clock(clock).listener(listener).build()) {
            ProductTable products = ProductTable.open(mapper);
            products.put(new Product("tea", 400));
            clock.advance(Duration.ofMinutes(10));

            assertThat(products.get("tea")).isEmpty();
            assertThat(lines).isEmpty();
        }
    }

    @Test
    void caching() {
        Database database = new Database();
        database.save(new Product("tea", 400));
        try (Mapper mapper = Mapper.open("memory:?like=memcached")) {
            ReadThrough<String, Product> products = ReadThrough.of(ProductTable.open(mapper), database::loadAll);
            Optional<Product> tea = products.get("tea");
            assertThat(tea.map(Product::cents)).contains(400);

            database.save(new Product("tea", 450));
            products.invalidate("tea");

            assertThat(products.get("tea").map(Product::cents)).contains(450);
        }
    }

    private static final class Database {
        private final Map<String, Product> rows = new HashMap<>();

        void save(Product product) {
            rows.put(product.name(), product);
        }

        Map<String, Product> loadAll(Set<String> names) {
            return names.stream().filter(rows::containsKey).collect(Collectors.toMap(name -> name, rows::get));
        }
    }
}
