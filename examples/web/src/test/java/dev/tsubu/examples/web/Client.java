package dev.tsubu.examples.web;

import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls the service over HTTP: as a user, or with no name and token as a guest. */
record Client(Blog blog, String name, String token) {
    static final String PASSWORD = "correct horse";
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    Reply get(String path) {
        return send("GET", path, "");
    }

    Reply post(String path) {
        return send("POST", path, "");
    }

    Reply delete(String path) {
        return send("DELETE", path, "");
    }

    Reply post(String path, String wrapper, Map<String, ?> fields) {
        return send("POST", path, JsonMapper.shared().writeValueAsString(Map.of(wrapper, fields)));
    }

    Reply put(String path, String wrapper, Map<String, ?> fields) {
        return send("PUT", path, JsonMapper.shared().writeValueAsString(Map.of(wrapper, fields)));
    }

    Reply send(String method, String path, String body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(blog.uri(path))
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        if (token != null) {
            request.header("Authorization", "Token " + token);
        }
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Reply(response.statusCode(), JsonMapper.shared().readTree(response.body()));
    }

    Reply register(String username, String email) {
        return post("/api/users", "user", Map.of("username", username, "email", email, "password", PASSWORD));
    }

    Reply logIn(String email, String password) {
        return post("/api/users/login", "user", Map.of("email", email, "password", password));
    }

    Client loggedInBy(Reply reply) {
        return new Client(blog, reply.text("/user/username"), reply.text("/user/token"));
    }

    /** Returns the new article's path. */
    String publish(String title, String... tags) {
        Map<String, ?> fields = Map.of("title", title, "description", "About it", "body", "Text", "tagList", tags);
        return "/api/articles/"
                + post("/api/articles", "article", fields).expect(201).text("/article/slug");
    }

    Reply comment(String article, String body) {
        return post(article + "/comments", "comment", Map.of("body", body));
    }

    List<String> tags() {
        return get("/api/tags")
                .json()
                .get("tags")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }
}
