package golden;

import dev.tsubu.annotations.*;

@Model(realName = "f_m")
@StripKeys
@IgnoreNull
public record FileMeta(
        @Key String fileId,
        @Column(rename = 2) int mediaType,
        @Column(rename = 3) int clientType,
        @Column(rename = 4) Boolean isBroken) {}
