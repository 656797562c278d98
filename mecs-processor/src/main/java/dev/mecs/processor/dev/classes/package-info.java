/** Dev mode's reading of class files: which must be loaded again after a change, and which old code still runs. */
@NullMarked
package dev.mecs.processor.dev.classes;

import org.jspecify.annotations.NullMarked;
