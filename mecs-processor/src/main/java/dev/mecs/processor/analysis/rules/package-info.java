/** The checks inside method bodies other than determinism, and the types in which all checks report. */
@NullMarked
package dev.mecs.processor.analysis.rules;

import org.jspecify.annotations.NullMarked;
