/** What the compiler can tell a user, independent of any compiler. */
@NullMarked
package dev.mecs.diagnostics;

import org.jspecify.annotations.NullMarked;
