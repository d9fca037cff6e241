package com.example.guava;

import com.example.support.Dumps;
import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.util.List;

/** Keeps Guava's containers in static fields. */
public final class GuavaContainers {
  static final List<String> LIST = ImmutableList.of("a", "b", "c");

  private GuavaContainers() {}

  public static void main(String[] arguments) throws IOException {
    Dumps.dumpAndExit();
  }
}
