/** What a tick did and cost, for reports and for Flight Recorder. */
@NullMarked
package dev.mecs.runtime.internal.schedule.stats;

import org.jspecify.annotations.NullMarked;
