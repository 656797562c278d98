/**
 * Components, messages and snapshots in Chronicle Bytes, for a host's own queue, file or transport. It needs
 * {@code net.openhft:chronicle-bytes} on the class path, and nothing else in MECS loads that.
 */
@NullMarked
package dev.mecs.runtime.bytes;

import org.jspecify.annotations.NullMarked;
