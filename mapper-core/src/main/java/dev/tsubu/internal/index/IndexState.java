package dev.tsubu.internal.index;

/** What {@code #meta} says of an index. It is stored by name, in lower case. */
public enum IndexState {
    /** Writers that declare it maintain it, and its finder throws. */
    BUILDING,
    /** It covers every row, so only schemas that declare it may write. */
    READY,
    /** It was dropped: nobody maintains it, and its finder throws. */
    RETIRING
}
