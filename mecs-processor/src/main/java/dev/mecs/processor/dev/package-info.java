/** Dev mode: the process that watches a game's files, compiles them, and hands the classes to the game's process. */
@NullMarked
package dev.mecs.processor.dev;

import org.jspecify.annotations.NullMarked;
