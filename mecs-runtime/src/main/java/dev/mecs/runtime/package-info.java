/**
 * The API of MECS: what game code is handed, what a host drives, and the built-in types. Start at {@link Simulation}.
 */
@NullMarked
package dev.mecs.runtime;

import org.jspecify.annotations.NullMarked;
