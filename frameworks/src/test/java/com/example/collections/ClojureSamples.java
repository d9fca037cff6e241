package com.example.collections;

import static com.example.collections.Reflection.call;
import static com.example.collections.Reflection.type;

import com.example.support.Dumps;
import java.io.IOException;

/** Runs the script that fills Clojure's collections. */
public final class ClojureSamples {
  private ClojureSamples() {}

  public static void main(String[] arguments) throws IOException {
    call(type("clojure.lang.RT"), "loadResourceScript", "com/example/collections/samples.clj");
    Dumps.dumpAndExit();
  }
}
