/** Off-heap memory: the only code that touches it directly, and the only user of Chronicle. */
@NullMarked
package dev.mecs.runtime.internal.memory;

import org.jspecify.annotations.NullMarked;
