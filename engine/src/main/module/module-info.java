/**
 * The HeapQL library.
 *
 * <p>Shark is not required here. Its jars share a package, so they cannot be modules and stay on
 * the class path. {@code SharkAccess} adds the edges to them at run time.
 */
module dev.heapql {
  requires dev.heapql.grammar;
  requires it.unimi.dsi.fastutil.core;

  // To unpack dumps.
  requires com.github.luben.zstd_jni;
  requires org.apache.commons.compress;
  requires org.tukaani.xz;

  // To read Perfetto traces.
  requires com.google.protobuf;

  // Only Shark uses it, but on the module path it is there for Shark only if a module requires it.
  requires kotlin.stdlib;

  // To encode bitmaps, to dump the heap in leak tests, and for Unsafe.
  requires java.desktop;
  requires jdk.management;
  requires jdk.unsupported;

  // JUnit, for LeakExtension, is not named even as static. Surefire would then put half of JUnit on
  // the module path, where it fails to start, for every modular program that uses this library.
  requires static org.jspecify;

  exports dev.heapql;
  exports dev.heapql.watch;
}
