/** A web page that shows and edits a running simulation. */
@NullMarked
package dev.mecs.diagnostics.inspector;

import org.jspecify.annotations.NullMarked;
