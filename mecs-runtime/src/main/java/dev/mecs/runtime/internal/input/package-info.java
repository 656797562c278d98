/** Input from a client that runs ahead of its server, which waits there for the tick that it is for. */
@NullMarked
package dev.mecs.runtime.internal.input;

import org.jspecify.annotations.NullMarked;
