import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Keeps a live set of a given shape, and replaces parts of it so that old garbage piles up. */
public class Soak {
  private static final int BLOCK = 2032;
  private static final int BLOCKS_PER_MEGABYTE = 512;

  static byte[] garbage;

  /** Takes the shape, a seed, and the heap's size in megabytes. */
  public static void main(String[] arguments) throws InterruptedException {
    String shape = arguments[0];
    Random random = new Random(Long.parseLong(arguments[1]));
    double heap = Double.parseDouble(arguments[2]);
    double base = heap * (0.1 + 0.15 * random.nextDouble());
    double extra = base * (0.4 + 0.6 * random.nextDouble());
    double warmAt = 0.08 + 0.15 * random.nextDouble();
    double fullAt = 0.3 + 0.2 * random.nextDouble();
    int teeth = 4 + random.nextInt(8);
    int steps = (int) (heap * (1500 + random.nextInt(2500)));
    int churn = 2 + random.nextInt(5);
    List<byte[]> live = new ArrayList<>();
    for (int step = 0; shape.equals("oom") || step < steps; step++) {
      double time = (double) step / steps;
      double tooth = time * teeth % 1;
      double megabytes;
      switch (shape) {
        // Leaking.
        case "slow": megabytes = base + extra * time; break;
        case "late": megabytes = base + extra * 2 * Math.max(0, time - 0.5); break;
        case "sawleak": megabytes = base + extra * time + 0.4 * extra * tooth; break;
        case "oom": megabytes = base + heap * time; break;
        // Healthy.
        case "warm": megabytes = (base + extra) * Math.min(1, time / warmAt); break;
        case "cache": megabytes = base + extra * Math.min(1, time / fullAt); break;
        case "saw": megabytes = base + extra * tooth; break;
        case "flat": megabytes = base; break;
        default: throw new IllegalArgumentException("no such shape: " + shape);
      }
      int blocks = (int) (megabytes * BLOCKS_PER_MEGABYTE) + 1;
      while (live.size() < blocks) {
        live.add(new byte[BLOCK]);
      }
      live.subList(blocks, live.size()).clear();
      live.set(random.nextInt(blocks), new byte[BLOCK]);
      for (int i = 0; i < churn; i++) {
        garbage = new byte[BLOCK];
      }
      if (step % 200 == 0) {
        Thread.sleep(2);
      }
    }
  }
}
