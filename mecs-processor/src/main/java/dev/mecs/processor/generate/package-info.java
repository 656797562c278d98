/** Writes Java source from the model. It is the only user of JavaPoet. */
@NullMarked
package dev.mecs.processor.generate;

import org.jspecify.annotations.NullMarked;
