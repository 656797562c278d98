/** What a compilation declared and what was wrong with it, as the one model that every report is written from. */
@NullMarked
package dev.mecs.diagnostics.report;

import org.jspecify.annotations.NullMarked;
