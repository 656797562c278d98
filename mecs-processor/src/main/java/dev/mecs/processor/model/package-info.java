/** A game as plain records. Layouts are computed once, here; checking and generating see nothing else. */
@NullMarked
package dev.mecs.processor.model;

import org.jspecify.annotations.NullMarked;
