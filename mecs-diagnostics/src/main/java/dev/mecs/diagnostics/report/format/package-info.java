/**
 * Writes a report as HTML, SARIF, JSON and Mermaid. The same report always gives the same bytes.
 *
 * <p>This package is not API, and may change in any release.
 */
@NullMarked
package dev.mecs.diagnostics.report.format;

import org.jspecify.annotations.NullMarked;
