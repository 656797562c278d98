package dev.mecs.runtime;

/**
 * One place where two states differ.
 *
 * @param entity the entity, or {@link Entity#NONE} for a singleton
 * @param component the component's name, or empty if the entity is alive in only one state
 * @param field a path such as {@code items[2].count}, {@code @ticksLeft} for the component's timer, {@code @history[3]}
 *     for its value three ticks ago, or empty if the entity has the component in only one state
 * @param first the first state's value as text, or {@code absent}
 * @param second the second state's value as text, or {@code absent}
 * @param writer the system that writes the component, or empty if none does
 */
public record Difference(Entity entity, String component, String field, String first, String second, String writer) {
    /** One line, as in {@code Entity[3v1] Position.x: 1.5 vs 2.0 (written by Bounce.move)}. */
    @Override
    public String toString() {
        String place = (entity.isNone() ? "" : entity + " ") + component + (field.isEmpty() ? "" : "." + field);
        return place.strip() + ": " + first + " vs " + second
                + (writer.isEmpty() ? "" : " (written by " + writer + ")");
    }
}
