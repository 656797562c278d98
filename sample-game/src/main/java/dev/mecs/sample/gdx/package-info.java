/** What the samples' windows share: libGDX's start-up, sprite sheets and drawing. */
@NullMarked
package dev.mecs.sample.gdx;

import org.jspecify.annotations.NullMarked;
