/** How a delta is cut into datagrams, and the parity that makes up for those that are lost. */
@NullMarked
package dev.mecs.runtime.internal.net.fragment;

import org.jspecify.annotations.NullMarked;
