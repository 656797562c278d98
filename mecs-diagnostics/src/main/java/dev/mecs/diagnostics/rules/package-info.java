/**
 * The rules that a system graph must keep.
 *
 * <p>This package is not API, and may change in any release.
 */
@NullMarked
package dev.mecs.diagnostics.rules;

import org.jspecify.annotations.NullMarked;
