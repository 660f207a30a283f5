package dev.tsubu.it.transaction;

import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.Ttl;
import dev.tsubu.annotations.Version;

@Model(realName = "note")
@Ttl("PT1H")
record NewerNote(
        @Key long id, String text, String author, @Version long version) {}
