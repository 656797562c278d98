/** The arena's command, and what the shared plumbing needs to know about it. */
@NullMarked
package dev.mecs.sample.arena;

import org.jspecify.annotations.NullMarked;
