package dev.tsubu.internal.index;

/** An index's state in {@code model#meta}, where it is stored by its name in lower case. */
public enum IndexState {
    /** Writers maintain it, but it may not cover older rows. */
    BUILDING,
    /** It covers every row, and a schema that omits it may not write. */
    READY,
    /** It was dropped: writers leave it alone. */
    RETIRING,
    /** It is building again, but some writers may still take it as retiring. */
    REVIVING
}
