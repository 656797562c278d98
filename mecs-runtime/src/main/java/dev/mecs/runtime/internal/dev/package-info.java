/** Where dev mode joins the engine. Dev mode itself is in the processor's jar, so no game ships it. */
@NullMarked
package dev.mecs.runtime.internal.dev;

import org.jspecify.annotations.NullMarked;
