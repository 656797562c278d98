/** How fast a server may send on a path, judged from the delay and the loss that receipts report. */
@NullMarked
package dev.mecs.runtime.internal.net.congestion;

import org.jspecify.annotations.NullMarked;
