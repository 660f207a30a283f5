package dev.tsubu.spring.shop.archive;

import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;

/** Not public, and with the simple name of another model. */
@Model(realName = "archived_account")
record Account(@Key long id) {}
