/** A game's values, schema and snapshots as JSON, for the tools that show and change them. It needs Jackson. */
@NullMarked
package dev.mecs.diagnostics.json;

import org.jspecify.annotations.NullMarked;
