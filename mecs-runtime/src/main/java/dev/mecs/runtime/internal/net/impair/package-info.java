/** Makes a network worse on purpose: for {@code simulateNetwork}, and for tests and measurements. */
@NullMarked
package dev.mecs.runtime.internal.net.impair;

import org.jspecify.annotations.NullMarked;
