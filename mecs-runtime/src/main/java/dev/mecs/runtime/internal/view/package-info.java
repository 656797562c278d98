/** Both ends of a view: the deltas that leave a simulation, and the copy that they feed. */
@NullMarked
package dev.mecs.runtime.internal.view;

import org.jspecify.annotations.NullMarked;
