/**
 * The API of MECS: what game code is handed, what a host drives, and the built-in types. Start at {@link Simulation}.
 *
 * <p>Only MECS implements the interfaces here. A later release may add methods to them.
 */
@NullMarked
package dev.mecs.runtime;

import org.jspecify.annotations.NullMarked;
