/** What the samples' commands share. */
@NullMarked
package dev.mecs.sample.cli;

import org.jspecify.annotations.NullMarked;
