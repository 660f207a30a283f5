package dev.tsubu.tuplespace;

/** A {@link Lease} ran out, so its tuple is back in the space or with another taker. The call changed nothing. */
public final class LeaseLostException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    LeaseLostException() {
        super("The lease ran out and its tuple returned to the space; nothing was changed."
                + " Take it for longer, or renew the lease sooner");
    }
}
