package dev.tsubu.examples.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Bad input is refused by name, in the one shape of errors. */
abstract class InputRules {
    private final Client guest;
    private final Client ada;

    InputRules(Blog blog) {
        this.guest = blog.guest();
        this.ada = blog.regulars().get(0);
    }

    @Test
    void badUsers() {
        guest.register("", "a@example.com").expectError(422, "username", "can't be blank");
        guest.register("a/b", "a@example.com").expectError(422, "username", "is invalid");
        guest.register("a", "no address").expectError(422, "email", "is invalid");
        guest.logIn("", "password").expectError(422, "email", "can't be blank");
        guest.logIn("a@example.com", "").expectError(422, "password", "can't be blank");
        change("/api/user", "user", "password", "seven77").expectError(422, "password", "is too short");
        change("/api/user", "user", "password", "茶".repeat(25)).expectError(422, "password", "is too long");
        change("/api/user", "user", "password", null).expectError(422, "password", "can't be blank");
        change("/api/user", "user", "email", null).expectError(422, "email", "can't be blank");
        change("/api/user", "user", "image", "ftp://example.com").expectError(422, "image", "must be");
    }

    @Test
    void badArticlesChangeNothing() {
        Map<String, ?> untagged = Map.of("title", "Good", "description", "About it", "body", "Text");
        Reply before = ada.post("/api/articles", "article", untagged).expect(201);
        String article = "/api/articles/" + before.text("/article/slug");

        ada.post("/api/articles", "article", Map.of("title", "Only")).expectError(422, "description", "can't be blank");
        change(article, "article", "body", "x".repeat(50_001)).expectError(422, "body", "is too long");
        change(article, "article", "title", List.of("A")).expectError(422, "title", "has the wrong type");
        change(article, "article", "tagList", null).expectError(422, "tagList", "must be a list");
        change(article, "article", "tagList", Collections.nCopies(11, "a")).expectError(422, "tagList", "must be");
        change(article, "article", "tagList", Collections.singleton(null)).expectError(422, "tagList", "can't be");
        ada.send("PUT", article, "{\"article\": {\"title\": \"\\ud800\"}}").expectError(422, "title", "is invalid");
        ada.comment(article, " ").expectError(422, "body", "can't be blank");

        assertThat(guest.get(article).json()).isEqualTo(before.json());
    }

    @Test
    void badRequests() {
        guest.send("POST", "/api/users", "{").expectError(422, "request", "must be JSON");
        guest.send("POST", "/api/users", "[]").expectError(422, "user", "is missing");
        guest.register("x".repeat(520_000), "a@example.com").expectError(413, "request", "is too large");
        guest.get("/api/articles?limit=101").expectError(422, "limit", "must be from 1 to 100");
        guest.get("/api/articles?limit=ten").expectError(422, "limit", "must be a whole number");
        guest.get("/api/articles?offset=-1").expectError(422, "offset", "can't be negative");
        guest.get("/api/articles/" + "x".repeat(3_000)).expectError(404, "article", "not found");
        guest.get("/api/nothing").expectError(404, "request", "not found");
        guest.delete("/api/tags").expectError(405, "request", "method not allowed");
    }

    private Reply change(String path, String wrapper, String field, Object value) {
        return ada.put(path, wrapper, Collections.singletonMap(field, value));
    }
}
