package dev.heapql.graph.flow;

import static dev.heapql.graph.flow.FlowNetwork.NO_ARC;
import static dev.heapql.graph.flow.FlowNetwork.isForward;

import dev.heapql.store.IntColumn;
import dev.heapql.work.Job;
import java.util.BitSet;

/**
 * Which arcs and vertices of one route through a network lie on every route.
 *
 * <p>Going along the route, it searches the rest of the network from each vertex, and notes the
 * farthest place at which a detour rejoins. What no detour passes by cannot be avoided.
 */
final class Bottlenecks {
  private static final int SEARCHED = -1;

  private final FlowNetwork network;

  /** By vertex: one more than its place on the route, {@link #SEARCHED}, or 0. */
  private final IntColumn places;

  private final IntColumn pending;
  private final BitSet arcs = new BitSet();
  private final BitSet vertices = new BitSet();
  private int farthest;

  /** The route must not visit a vertex twice. */
  Bottlenecks(FlowNetwork network, int[] route) {
    this.network = network;
    this.places = network.scratch().ints(network.vertexCount());
    this.pending = network.scratch().ints(network.vertexCount());
    places.set(FlowNetwork.TARGETS, 1);
    for (int place = 1; place <= route.length; place++) {
      places.set(network.head(route[place - 1]), place + 1);
    }
    for (int place = 0; place < route.length; place++) {
      vertices.set(place, farthest <= place);
      followDetours(route[place]);
      arcs.set(place, farthest <= place);
    }
  }

  /** Whether every route uses the arc at this place. */
  boolean hasArc(int place) {
    return arcs.get(place);
  }

  /** Whether every route visits the tail of the arc at this place. */
  boolean hasVertex(int place) {
    return vertices.get(place);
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
        farthest = Math.max(farthest, places.get(head) - 1);
        if (places.get(head) == 0) {
          places.set(head, SEARCHED);
          pending.set(count++, head);
        }
      }
    }
  }
}
