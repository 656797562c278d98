/**
 * Text input and output: encodings, JSON streams, bundled files and terminal escaping. It needs only the JDK and
 * Jackson, so the processor can use it.
 *
 * <p>This package is not API, and may change in any release.
 */
@NullMarked
package dev.mecs.diagnostics.text;

import org.jspecify.annotations.NullMarked;
