package dev.tsubu.examples.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import tools.jackson.databind.JsonNode;

/** What the service answered. */
record Reply(int status, JsonNode json) {
    Reply expect(int expected) {
        assertThat(status).as(json::toString).isEqualTo(expected);
        return this;
    }

    /** Expects exactly one error, which is about {@code subject} and starts with {@code problem}. */
    void expectError(int expected, String subject, String problem) {
        expect(expected);
        assertThat(json.propertyNames()).containsExactly("errors");
        assertThat(json.get("errors").propertyNames()).containsExactly(subject);
        assertThat(text("/errors/" + subject + "/0")).startsWith(problem);
    }

    /** Expects the total of a list, and the titles on its page. */
    void expectList(long total, String... titles) {
        assertThat(expect(200).each("/articles", "/title")).containsExactly(titles);
        assertThat(json.get("articlesCount").asLong()).isEqualTo(total);
    }

    String text(String pointer) {
        return json.requiredAt(pointer).asString();
    }

    /** Returns the text at {@code pointer} in each element of an array. */
    List<String> each(String array, String pointer) {
        return json.requiredAt(array)
                .valueStream()
                .map(one -> one.requiredAt(pointer).asString())
                .toList();
    }
}
