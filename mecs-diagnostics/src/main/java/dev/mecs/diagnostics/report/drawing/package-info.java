/** Lays a system graph out and draws it as SVG. */
@NullMarked
package dev.mecs.diagnostics.report.drawing;

import org.jspecify.annotations.NullMarked;
