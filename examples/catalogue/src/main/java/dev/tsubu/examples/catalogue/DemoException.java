package dev.tsubu.examples.catalogue;

/** A reason to stop, in words for the person at the terminal. */
final class DemoException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    DemoException(String message) {
        super(message);
    }
}
