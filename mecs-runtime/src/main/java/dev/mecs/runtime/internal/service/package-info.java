/** How the API finds its implementation. */
@NullMarked
package dev.mecs.runtime.internal.service;

import org.jspecify.annotations.NullMarked;
