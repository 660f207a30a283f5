package library;

public abstract class Stamped extends Stamp {
    protected Stamped() {}
}
