package dev.heapql.gclog;

/** The virtual machine that logged a collection. */
public enum GcRuntime {
  DALVIK,
  ART,
  HOTSPOT
}
