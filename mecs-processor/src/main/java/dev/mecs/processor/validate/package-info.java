/** Checks the parsed model: signatures, modules and whole games. One cause gives at most one diagnostic. */
@NullMarked
package dev.mecs.processor.validate;

import org.jspecify.annotations.NullMarked;
