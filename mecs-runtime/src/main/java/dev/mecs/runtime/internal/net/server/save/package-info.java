/** Keeping a server's rooms on the disk. */
@NullMarked
package dev.mecs.runtime.internal.net.server.save;

import org.jspecify.annotations.NullMarked;
