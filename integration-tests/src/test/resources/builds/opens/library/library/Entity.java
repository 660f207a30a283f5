package library;

public abstract class Entity {
    private final long created = System.nanoTime();

    protected Entity() {}

    public long created() {
        return created;
    }
}
