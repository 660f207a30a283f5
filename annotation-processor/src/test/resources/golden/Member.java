package golden;

import dev.tsubu.annotations.*;
import java.util.List;

@Model
@StripKeys
class Member {
    @Key String org;
    @Key int number;
    @Column(rename = 1) @Unique String email;
    @Column(rename = 2) private List<Phone> phones;
    @Default("GUEST") @Index Role role;
    @Version long version;

    @Embeddable
    record Phone(@Column(rename = 1) String digits) {}

    enum Role { GUEST, OWNER }
}
