/**
 * Text as it comes from people's files, and as it goes to their terminals. It needs only the JDK.
 *
 * <p>This package is not API, and may change in any release.
 */
@NullMarked
package dev.mecs.diagnostics.text;

import org.jspecify.annotations.NullMarked;
