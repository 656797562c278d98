/** How the API reaches its implementation. */
@NullMarked
package dev.mecs.runtime.internal.service;

import org.jspecify.annotations.NullMarked;
