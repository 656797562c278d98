/** A client's session with a server, and the sources that feed its view. */
@NullMarked
package dev.mecs.runtime.internal.net.client;

import org.jspecify.annotations.NullMarked;
