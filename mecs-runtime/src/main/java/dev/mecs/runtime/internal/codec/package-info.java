/** The one framing of messages and commands, and the numbering of a game's types that it uses. */
@NullMarked
package dev.mecs.runtime.internal.codec;

import org.jspecify.annotations.NullMarked;
