/** Takes a heap dump of a running program, on this machine or on an Android device. */
@NullMarked
package dev.heapql.cli.capture;

import org.jspecify.annotations.NullMarked;
