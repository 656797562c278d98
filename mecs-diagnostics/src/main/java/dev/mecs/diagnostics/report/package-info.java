/**
 * What a compilation declared and what was wrong with it, as the one model that every report is written from.
 *
 * <p>This package is not API, and may change in any release.
 */
@NullMarked
package dev.mecs.diagnostics.report;

import org.jspecify.annotations.NullMarked;
