/** Reads the prefab files of {@code -Amecs.prefabs}, and checks them against the components. */
@NullMarked
package dev.mecs.processor.prefabs;

import org.jspecify.annotations.NullMarked;
