package library;

/** Its field can be read through a public subclass, but set only where the package is open. */
abstract class Stamp {
    private static long last;

    public final long stamp = ++last;
}
