/** What both ends of a connection speak, over a transport that is a few small interfaces. */
@NullMarked
package dev.mecs.runtime.internal.net.protocol;

import org.jspecify.annotations.NullMarked;
