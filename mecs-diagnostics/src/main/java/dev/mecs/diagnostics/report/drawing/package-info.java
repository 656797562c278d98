/**
 * Lays a system graph out and draws it as SVG.
 *
 * <p>This package is not API, and may change in any release.
 */
@NullMarked
package dev.mecs.diagnostics.report.drawing;

import org.jspecify.annotations.NullMarked;
