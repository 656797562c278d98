/** What a schedule is made from: its settings, its resources, and the columns that each read uses. */
@NullMarked
package dev.mecs.runtime.internal.schedule.setup;

import org.jspecify.annotations.NullMarked;
