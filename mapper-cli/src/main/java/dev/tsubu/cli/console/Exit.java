package dev.tsubu.cli.console;

/** The exit codes. */
public enum Exit {
    OK(0),
    NOT_FOUND(1),
    USAGE(2),
    REFUSED(3),
    UNAVAILABLE(4),
    INCOMPLETE(5),
    DAMAGED(6),
    BUG(70),
    /** What a shell reports for a program that SIGPIPE ended. */
    PIPE_CLOSED(141);

    public final int code;

    Exit(int code) {
        this.code = code;
    }
}
