/** The rules that a system graph must keep. */
@NullMarked
package dev.mecs.diagnostics.rules;

import org.jspecify.annotations.NullMarked;
