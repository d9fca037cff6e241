package dev.heapql.examples.sample;

import dev.heapql.examples.sample.SampleObject.Field;
import dev.heapql.examples.sample.SampleObject.Instance;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * The sample: a shopping app in which the user has been through five screens and is back at the
 * first. Four of the five have leaked, each in its own way.
 */
public final class SampleDump {
  private static final String APP = "com.example.shop.";
  private static final int BROWN = 0x6F4E37;
  private static final int TEAL = 0x2A9D8F;
  private static final int AMBER = 0xE9A23B;

  private final SampleHeap heap = new SampleHeap();
  private final SampleCollections containers = new SampleCollections(heap);
  private final Framework android = new Framework(heap, containers, APP + "ShopApplication");
  private final SampleBitmaps bitmaps = new SampleBitmaps(heap);
  private final OrderBook book = new OrderBook(heap, containers);

  private SampleDump() throws IOException {}

  /** Takes the file to write. */
  public static void main(String[] arguments) throws IOException {
    SampleDump sample = new SampleDump();
    sample.showMainScreen();
    sample.watch(
        List.of(
            sample.leakThroughJniGlobal(),
            sample.leakThroughStatic(),
            sample.leakThroughDelayedMessage(),
            sample.leakThroughThread()));
    sample.holdOnlySoftly();
    sample.leaveGarbage();
    SampleWriter.write(sample.heap, Path.of(arguments[0]));
  }

  private void showMainScreen() {
    Instance cup = bitmaps.disc(32, BROWN);
    Map<String, Instance> thumbnails =
        new TreeMap<>(Map.of("cup", cup, "jug", bitmaps.disc(32, TEAL)));
    Instance images = heap.create(APP + "ImageCache");
    images.set("thumbnails", containers.lruCache(thumbnails, /* maxSize= */ 64));
    android.application.set("orders", book.repository).set("images", images);
    android.startService(APP + "SyncService");

    Instance main = android.resumedActivity(APP + "MainActivity", "Shop", android.imageView(cup));
    main.set("presenter", heap.create(APP + "CartPresenter").set("view", main));
    Instance weakly = heap.create("java.lang.ref.WeakReference").set("referent", main);
    heap.type(APP + "Navigator").set("current", weakly);
  }

  /** The native barcode decoder never deleted its global reference to the callback. */
  private Instance leakThroughJniGlobal() {
    Instance scanner = android.destroyedActivity(APP + "ScannerActivity", "Scan a barcode");
    scanner.set("frame", heap.bytes(new byte[160 * 120]));
    android.pinFromNativeCode(
        heap.create(APP + "ScannerActivity$DecodeCallback").set("this$0", scanner));
    return scanner;
  }

  /** Analytics remembers the last screen as a Context, where its name would do. */
  private Instance leakThroughStatic() {
    Instance photo = android.imageView(bitmaps.disc(96, BROWN));
    Instance product = android.destroyedActivity(APP + "ProductActivity", "Espresso cup", photo);
    product.set("zoomedPhoto", bitmaps.inNativeMemory(1080, 720));
    heap.type(APP + "Analytics").set("lastScreen", product);
    return product;
  }

  /** The payment's timeout is still queued, for an inner class of the screen. */
  private Instance leakThroughDelayedMessage() {
    Instance listener = heap.create(APP + "ClickListener");
    Instance thumbnail = android.imageView(bitmaps.disc(32, BROWN));
    Instance checkout =
        android.destroyedActivity(
            APP + "CheckoutActivity", "Checkout", thumbnail, android.button("Pay", listener));
    listener.set("activity", checkout);
    checkout.set("presenter", heap.create(APP + "CartPresenter").set("order", book.orders.get(0)));
    Instance timeout = android.handler(APP + "CheckoutActivity$TimeoutHandler");
    checkout.set("timeout", timeout.set("this$0", checkout));
    android.post(timeout, /* what= */ 1, Duration.ofMinutes(10).toMillis());
    return checkout;
  }

  /** An upload is still running a lambda that captured the screen. */
  private Instance leakThroughThread() {
    Instance photo = android.imageView(bitmaps.disc(64, AMBER));
    Instance review = android.destroyedActivity(APP + "ReviewActivity", "Your review", photo);
    review.set("draft", heap.string("Pours well, and keeps the milk warm."));
    Instance upload =
        heap.create(APP + "ReviewActivity$$ExternalSyntheticLambda0").set("f$0", review);
    android.startThread("review-upload").set("target", upload);
    android.holdOnStack(heap.bytes(new byte[8192]));
    return review;
  }

  /** Destroyed, but no leak: the collector takes it when memory runs short. */
  private void holdOnlySoftly() {
    Instance search = android.destroyedActivity(APP + "SearchActivity", "Search");
    Instance softly = heap.create("java.lang.ref.SoftReference").set("referent", search);
    heap.type(APP + "Navigator").set("previous", softly);
  }

  /** Leaves what LeakCanary does for the objects that it has seen outlive their time. */
  private void watch(List<Instance> activities) {
    Map<String, Instance> watched = new LinkedHashMap<>();
    for (Instance activity : activities) {
      String name = activity.type.name();
      String key = UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)).toString();
      watched.put(
          key,
          heap.create("leakcanary.KeyedWeakReference")
              .set("referent", activity)
              .set("key", heap.string(key))
              .set("description", heap.string(name + " received Activity#onDestroy() callback"))
              .set("watchUptimeMillis", Framework.NOW - 30_000)
              .set("retainedUptimeMillis", Framework.NOW - 25_000));
    }
    Instance watcher = heap.create("leakcanary.ObjectWatcher");
    watcher.set("watchedObjects", containers.hashMap(watched));
    heap.type("leakcanary.AppWatcher").set("objectWatcher", watcher);
    heap.type("leakcanary.KeyedWeakReference")
        .statics()
        .put(Field.parse("long heapDumpUptimeMillis"), Framework.NOW);
  }

  /** Two drafts that nothing holds, and a cursor's window that waits for its finalizer. */
  private void leaveGarbage() {
    Instance first = book.orders.get(0);
    for (String id : List.of("draft-1", "draft-2")) {
      book.order(id, first.get("customer")).set("status", first.get("status"));
    }
    Instance window =
        heap.create("android.database.CursorWindow").set("mName", heap.string("shop.db"));
    Instance reference = heap.create("java.lang.ref.FinalizerReference").set("referent", window);
    reference.type.set("head", reference);
  }
}
