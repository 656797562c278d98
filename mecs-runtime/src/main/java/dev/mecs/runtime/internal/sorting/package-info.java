/** Lists of small numbers, and sorts that allocate nothing and are quick on what is nearly in order. */
@NullMarked
package dev.mecs.runtime.internal.sorting;

import org.jspecify.annotations.NullMarked;
