package dev.heapql.graph.flow;

import static dev.heapql.graph.flow.FlowNetwork.NO_ARC;
import static dev.heapql.graph.flow.FlowNetwork.isForward;

import dev.heapql.store.IntColumn;
import dev.heapql.work.Job;
import java.util.BitSet;

/**
 * The s-t bridges and cut vertices of a network: those of one route that lie on every route.
 *
 * <p>Going along the route, it searches the rest of the network from each vertex, and notes the
 * farthest position at which a detour rejoins. What no detour passes by cannot be avoided.
 */
final class Bottlenecks {
  private static final int SEARCHED = -1;

  private final FlowNetwork network;

  /** By vertex: one more than its position on the route, {@link #SEARCHED}, or 0. */
  private final IntColumn positions;

  private final IntColumn pending;
  private final BitSet arcs = new BitSet();
  private final BitSet vertices = new BitSet();
  private int farthest;

  /** The route must not visit a vertex twice. */
  Bottlenecks(FlowNetwork network, int[] route) {
    this.network = network;
    this.positions = network.scratch().ints(network.vertexCount());
    this.pending = network.scratch().ints(network.vertexCount());
    positions.set(FlowNetwork.TARGETS, 1);
    for (int position = 1; position <= route.length; position++) {
      positions.set(network.head(route[position - 1]), position + 1);
    }
    for (int position = 0; position < route.length; position++) {
      vertices.set(position, farthest <= position);
      followDetours(route[position]);
      arcs.set(position, farthest <= position);
    }
  }

  /** Whether every route uses the arc at this position. */
  boolean hasArc(int position) {
    return arcs.get(position);
  }

  /** Whether every route visits the tail of the arc at this position. */
  boolean hasVertex(int position) {
    return vertices.get(position);
  }

  private void followDetours(int bypassed) {
    int count = 0;
    pending.set(count++, network.tail(bypassed));
    while (count > 0) {
      int vertex = pending.get(--count);
      Job.checkpoint(vertex);
      for (int arc = network.firstArc(vertex); arc != NO_ARC; arc = network.nextArc(arc)) {
        if (arc == bypassed || !isForward(arc)) {
          continue;
        }
        int head = network.head(arc);
        farthest = Math.max(farthest, positions.get(head) - 1);
        if (positions.get(head) == 0) {
          positions.set(head, SEARCHED);
          pending.set(count++, head);
        }
      }
    }
  }
}
