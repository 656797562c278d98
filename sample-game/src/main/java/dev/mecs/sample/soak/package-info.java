/** Loads a server with players, measures it, and checks what each of them sees. */
@NullMarked
package dev.mecs.sample.soak;

import org.jspecify.annotations.NullMarked;
