package dev.tsubu.internal.schema;

/** A column, an enum constant or a subtype: something with a name in the source and a key in stored rows. */
public interface Member {
    String name();

    StoredKey storedKey();
}
