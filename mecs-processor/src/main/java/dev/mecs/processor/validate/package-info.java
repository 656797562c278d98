/** The rules that a parsed model must keep. Each gives at most one error for one mistake. */
@NullMarked
package dev.mecs.processor.validate;

import org.jspecify.annotations.NullMarked;
