/** Writes a report as HTML, SARIF, JSON and Mermaid. The same report always gives the same bytes. */
@NullMarked
package dev.mecs.diagnostics.report.format;

import org.jspecify.annotations.NullMarked;
