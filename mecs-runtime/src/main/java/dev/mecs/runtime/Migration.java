package dev.mecs.runtime;

import dev.mecs.runtime.internal.service.Engines;
import java.util.Map;
import java.util.function.Function;

/**
 * Says what to do where an old snapshot or recording does not fit today's game. Renames need only {@code @Formerly},
 * and new fields, wider numbers and larger capacities need nothing. It is immutable: each method gives a new one.
 */
public interface Migration {
    /** Allows no loss and converts nothing. */
    static Migration none() {
        return Engines.saves(Snapshot.Engine.class).migration();
    }

    /**
     * Accepts these losses, named as {@link MigrationException#causes} names them: {@code "Shield"} for anything in
     * that type, or {@code "Position.z"} for one field. What is gone is dropped, a number is clamped or rounded, an
     * array or a string is cut, and any other value that does not fit becomes zero. Naming a component whose
     * {@code toggled} has changed lets a recording play, although systems now visit entities in another order.
     */
    Migration allowLoss(String... paths);

    /** Accepts every loss. A resource that has changed is none. */
    Migration allowAnyLoss();

    /**
     * Accepts a file that was made with another fingerprint of this resource, as after a balance patch. The resource
     * may also have no fingerprint now, or its class may have had another name.
     */
    Migration allowResourceChange(Class<?> type);

    /**
     * Like {@link #allowResourceChange(Class)}, for a resource whose class is gone.
     *
     * @param stored the class's simple or full name in the file
     */
    Migration allowResourceChange(String stored);

    /**
     * Converts each stored value of a type. It is not used for a file in which that type already is {@code into} with
     * today's fields, so one migration serves old and new saves alike.
     *
     * @param stored the type's simple or canonical name in the file
     * @param converter gets the fields by name: boxed primitives, {@link Entity}, {@code String} for text and enum
     *     constants, {@code List} for arrays and {@code Map} for nested records
     */
    <T extends Record> Migration convert(String stored, Class<T> into, Function<Map<String, ?>, T> converter);
}
