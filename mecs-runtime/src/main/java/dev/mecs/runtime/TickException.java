package dev.mecs.runtime;

/**
 * Game code threw, or broke a law under {@code verify}. The tick was abandoned halfway, so its simulation can still be
 * read but refuses to tick, be saved or be edited until it is restored.
 */
public final class TickException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String method;
    private final long entity;
    private final long tick;

    /** Wraps what {@code method} threw while it ran for {@code entity}, which may be {@link Entity#NONE}. */
    public TickException(String method, Entity entity, long tick, Throwable cause) {
        super(
                method + " failed" + (entity.isNone() ? "" : " for " + entity) + " in tick " + tick + ": " + cause,
                cause);
        this.method = method;
        this.entity = entity.toBits();
        this.tick = tick;
    }

    /** The method that failed, as in {@code "Bounce.move"}, or {@code "Commands"} if applying a command did. */
    public String method() {
        return method;
    }

    /** The entity that the method was running for, or {@link Entity#NONE}. */
    public Entity entity() {
        return Entity.fromBits(entity);
    }

    /** The tick that failed. Start-up is tick 0. */
    public long tickNumber() {
        return tick;
    }
}
