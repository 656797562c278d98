/** Fits what was stored under one schema to a game that has changed since. */
@NullMarked
package dev.mecs.runtime.internal.migration;

import org.jspecify.annotations.NullMarked;
