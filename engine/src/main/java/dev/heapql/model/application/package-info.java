/** Tells the application's own code from that of its libraries and of the platform. */
@NullMarked
package dev.heapql.model.application;

import org.jspecify.annotations.NullMarked;
