package dev.tsubu.internal.schema;

import java.util.List;

/** The constants of an enum, in declaration order, and the stored keys it has retired. */
public record EnumDescriptor(List<Constant> constants, List<StoredKey> retired) {
    /** One constant, with its Java name; {@code unknown} marks the one that unrecognised values read as. */
    public record Constant(String name, StoredKey storedKey, boolean unknown) implements Member {}
}
