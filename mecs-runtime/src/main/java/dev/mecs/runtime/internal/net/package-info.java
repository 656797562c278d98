/** What both ends of a connection share: the protocol, and the little that it asks of a transport. */
@NullMarked
package dev.mecs.runtime.internal.net;

import org.jspecify.annotations.NullMarked;
