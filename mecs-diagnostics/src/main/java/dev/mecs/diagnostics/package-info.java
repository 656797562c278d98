/**
 * What the compiler can tell a user, independent of any compiler.
 *
 * <p>This package is not API, and may change in any release.
 */
@NullMarked
package dev.mecs.diagnostics;

import org.jspecify.annotations.NullMarked;
