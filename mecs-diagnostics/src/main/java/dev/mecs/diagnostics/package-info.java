/**
 * Compile-time errors and warnings, in a form that does not depend on any one compiler.
 *
 * <p>This package is not API, and may change in any release.
 */
@NullMarked
package dev.mecs.diagnostics;

import org.jspecify.annotations.NullMarked;
