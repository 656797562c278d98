/** Memory and its limits: the only code that touches off-heap memory, and the only user of Chronicle Core. */
@NullMarked
package dev.mecs.runtime.internal.memory;

import org.jspecify.annotations.NullMarked;
