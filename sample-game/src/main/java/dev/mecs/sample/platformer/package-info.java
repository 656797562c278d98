/** The platformer's commands: to play it, to serve it, and to soak its server. */
@NullMarked
package dev.mecs.sample.platformer;

import org.jspecify.annotations.NullMarked;
