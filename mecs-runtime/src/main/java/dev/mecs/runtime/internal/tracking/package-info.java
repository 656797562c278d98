/** What follows a store as it changes: the filters and cursors, the checksum, and the copies of old values. */
@NullMarked
package dev.mecs.runtime.internal.tracking;

import org.jspecify.annotations.NullMarked;
