/** A room's clients: their seats, their players' numbers, and what each is sent. */
@NullMarked
package dev.mecs.runtime.internal.net.server.seat;

import org.jspecify.annotations.NullMarked;
