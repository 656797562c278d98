/** A scripted player. Like any client, it only looks at the entities and answers with input messages. */
@NullMarked
package dev.mecs.sample.platformer.bot;

import org.jspecify.annotations.NullMarked;
