/** What a prefab's value is built on: private copies of records, and a place for its encoded form. */
@NullMarked
package dev.mecs.runtime.internal.prefab;

import org.jspecify.annotations.NullMarked;
