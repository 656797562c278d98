/** A room's end of its players' connections. */
@NullMarked
package dev.mecs.runtime.internal.net.server;

import org.jspecify.annotations.NullMarked;
