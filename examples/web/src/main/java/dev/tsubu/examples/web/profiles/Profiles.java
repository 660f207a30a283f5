package dev.tsubu.examples.web.profiles;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.tsubu.examples.web.api.ApiException;
import dev.tsubu.examples.web.api.Require;
import dev.tsubu.examples.web.users.User;
import dev.tsubu.examples.web.users.UserTable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Shows and follows users. A null reader is one who is not logged in. */
@Service
public class Profiles {
    private final UserTable users;
    private final FollowTable follows;

    Profiles(UserTable users, FollowTable follows) {
        this.users = users;
        this.follows = follows;
    }

    /** Returns profiles by their users' ids, in one read of the users and one of the reader's follows. */
    public Map<Long, Profile> of(List<Long> userIds, @Nullable User reader) {
        Set<Long> followed = reader == null ? Set.of() : followedAmong(userIds, reader);
        return users.getAll(userIds).values().stream()
                .collect(toMap(User::id, user -> Profile.of(user, followed.contains(user.id()))));
    }

    public Stream<Long> idsFollowedBy(User reader) {
        return follows.findByFollowerId(reader.id()).stream().map(Follow::followedId);
    }

    Profile get(String username, @Nullable User reader) {
        User user = named(username);
        return Profile.of(user, reader != null && follows.exists(new FollowTable.Key(reader.id(), user.id())));
    }

    Profile follow(String username, User reader) {
        User user = named(username);
        Require.that(user.id() != reader.id(), "profile", "is your own");
        follows.put(new Follow(reader.id(), user.id()));
        return Profile.of(user, true);
    }

    Profile unfollow(String username, User reader) {
        User user = named(username);
        follows.delete(new FollowTable.Key(reader.id(), user.id()));
        return Profile.of(user, false);
    }

    private Set<Long> followedAmong(List<Long> userIds, User reader) {
        List<FollowTable.Key> keys =
                userIds.stream().map(id -> new FollowTable.Key(reader.id(), id)).toList();
        return follows.getAll(keys).values().stream().map(Follow::followedId).collect(toSet());
    }

    private User named(String username) {
        return users.findByUsername(username).orElseThrow(() -> ApiException.notFound("profile"));
    }
}
