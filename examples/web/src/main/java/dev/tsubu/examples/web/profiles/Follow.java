package dev.tsubu.examples.web.profiles;

import dev.tsubu.annotations.Index;
import dev.tsubu.annotations.Key;
import dev.tsubu.annotations.Model;
import dev.tsubu.annotations.StripKeys;

/** Its key is all there is to it. */
@Model
@StripKeys
record Follow(@Key @Index long followerId, @Key long followedId) {}
