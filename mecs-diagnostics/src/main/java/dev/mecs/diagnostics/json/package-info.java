/**
 * A game's values, schema and snapshots as JSON, for the tools that show and change them. It needs Jackson.
 *
 * <p>This package is not API, and may change in any release.
 */
@NullMarked
package dev.mecs.diagnostics.json;

import org.jspecify.annotations.NullMarked;
