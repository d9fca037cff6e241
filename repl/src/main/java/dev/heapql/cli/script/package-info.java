/**
 * JavaScript, by GraalJS. Only {@link dev.heapql.cli.script.Scripts} is public, and it loads the
 * rest on first use: the jars of GraalJS are optional, and take seconds to start.
 */
@NullMarked
package dev.heapql.cli.script;

import org.jspecify.annotations.NullMarked;
