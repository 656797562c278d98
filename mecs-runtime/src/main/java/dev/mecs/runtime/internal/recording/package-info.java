/** Recording a simulation, playing it again, and finding where two runs part. */
@NullMarked
package dev.mecs.runtime.internal.recording;

import org.jspecify.annotations.NullMarked;
