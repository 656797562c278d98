/** A client's end of its connection, up to the feed of its view. */
@NullMarked
package dev.mecs.runtime.internal.net.client;

import org.jspecify.annotations.NullMarked;
