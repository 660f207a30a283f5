package dev.tsubu.examples.web.comments;

import static java.util.Objects.requireNonNull;

import dev.tsubu.examples.web.api.Form;
import dev.tsubu.examples.web.api.Require;
import dev.tsubu.examples.web.profiles.Profile;
import dev.tsubu.examples.web.profiles.Profiles;
import dev.tsubu.examples.web.users.User;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/articles/{slug}/comments")
class CommentController {
    private final Comments comments;
    private final Profiles profiles;

    CommentController(Comments comments, Profiles profiles) {
        this.comments = comments;
        this.profiles = profiles;
    }

    @GetMapping
    Map<String, List<CommentView>> list(@Nullable User me, @PathVariable String slug) {
        List<Comment> all = comments.on(slug);
        Map<Long, Profile> authors =
                profiles.of(all.stream().map(Comment::authorId).toList(), me);
        return Map.of(
                "comments",
                all.stream()
                        .map(one -> CommentView.of(one, requireNonNull(authors.get(one.authorId()))))
                        .toList());
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    Map<String, CommentView> add(User me, @PathVariable String slug, @RequestBody JsonNode request) {
        String body = new Form(request, "comment").as(NewComment.class).body();
        return Map.of("comment", CommentView.of(comments.add(slug, me, body), Profile.of(me, false)));
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(User me, @PathVariable String slug, @PathVariable long id) {
        comments.delete(slug, id, me);
    }

    record NewComment(String body) {
        NewComment {
            Require.text("body", body, 5_000);
        }
    }

    record CommentView(long id, Instant createdAt, Instant updatedAt, String body, Profile author) {
        static CommentView of(Comment comment, Profile author) {
            return new CommentView(comment.id(), comment.createdAt(), comment.createdAt(), comment.body(), author);
        }
    }
}
