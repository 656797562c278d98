/** The protocol that clients and servers share, and the small interfaces of the transport under it. */
@NullMarked
package dev.mecs.runtime.internal.net.protocol;

import org.jspecify.annotations.NullMarked;
