import dev.tsubu.annotations.*;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

enum Role {
    GUEST,
    ADMIN
}

@Embeddable
record Address(@Column(rename = 1) String city, @Column(rename = 2) @Nullable String street) {}

@Model
record Member(
        @Key long id,
        @Column(rename = 1) @Unique(ignoreCase = true) @Nullable String email,
        @Column(rename = 2) @Index(orderBy = "score") String org,
        @Column(rename = 3) int score) {}

@Model
@Ttl("PT24H")
record Session(@Key String token, @Index long member) {}

@Model
record Invoice(
        @Key String shop,
        @Key int number,
        Role role,
        Instant at,
        BigDecimal total,
        List<Address> addresses,
        Set<String> tags,
        Map<String, Double> rates,
        @Version long version) {}

@Model
@IgnoreNull
class Profile {
    @Key
    private long id;

    private @Nullable String nickname = "nobody";

    public long getId() {
        return id;
    }

    public void setId(long id) {
        this.id = id;
    }

    public @Nullable String getNickname() {
        return nickname;
    }

    public void setNickname(@Nullable String nickname) {
        this.nickname = nickname;
    }
}
