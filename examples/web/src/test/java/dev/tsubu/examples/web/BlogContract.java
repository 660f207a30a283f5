package dev.tsubu.examples.web;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInstance;

/** What the service does on every store. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BlogContract {
    abstract Blog blog();

    @Nested
    class OfUsers extends UserRules {
        OfUsers() {
            super(blog());
        }
    }

    @Nested
    class OfArticles extends ArticleRules {
        OfArticles() {
            super(blog());
        }
    }

    @Nested
    class OfRaces extends RaceRules {
        OfRaces() {
            super(blog());
        }
    }

    @Nested
    class OfDeletion extends DeletionRules {
        OfDeletion() {
            super(blog());
        }
    }

    @Nested
    class OfBadInput extends InputRules {
        OfBadInput() {
            super(blog());
        }
    }
}
