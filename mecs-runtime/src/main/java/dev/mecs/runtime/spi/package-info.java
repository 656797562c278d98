/** What generated code implements and calls. It is not for games, and may change in any release. */
@NullMarked
package dev.mecs.runtime.spi;

import org.jspecify.annotations.NullMarked;
