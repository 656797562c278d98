/** Snapshots and recordings: their files, how old ones fit new code, and how two of them differ. */
@NullMarked
package dev.mecs.runtime.internal.persist;

import org.jspecify.annotations.NullMarked;
