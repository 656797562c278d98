/** What it costs to keep a view up to date. */
@NullMarked
package dev.mecs.sample.bench.view;

import org.jspecify.annotations.NullMarked;
