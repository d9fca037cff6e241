/**
 * Converts a Java heap graph in a Perfetto trace to the hprof form that all else reads. Start at
 * {@code GraphConverter}. The numbers of the messages' fields are those of Perfetto's {@code
 * trace_packet.proto}, {@code heap_graph.proto} and {@code deobfuscation.proto}.
 */
@NullMarked
package dev.heapql.hprof.perfetto;

import org.jspecify.annotations.NullMarked;
