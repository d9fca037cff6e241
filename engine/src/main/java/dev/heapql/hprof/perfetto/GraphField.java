package dev.heapql.hprof.perfetto;

/** A field that holds a reference, and the class that declares it. Either name may be empty. */
record GraphField(String owner, String name) {
  /** Reads {@code java.lang.Object java.lang.ref.Reference.referent}. The type is optional. */
  static GraphField parse(String text) {
    String qualified = text.substring(text.indexOf(' ') + 1);
    int dot = qualified.lastIndexOf('.');
    return new GraphField(qualified.substring(0, Math.max(0, dot)), qualified.substring(dot + 1));
  }
}
