/** Snapshots in memory and in files: writing, checking, editing and comparing them. */
@NullMarked
package dev.mecs.runtime.internal.snapshot;

import org.jspecify.annotations.NullMarked;
