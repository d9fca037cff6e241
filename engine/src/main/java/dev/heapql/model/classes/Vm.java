package dev.heapql.model.classes;

import dev.heapql.hprof.Header;

/** The kinds of virtual machine that write dumps. */
public enum Vm {
  HOTSPOT,
  ART,
  DALVIK;

  /** Goes by the classes, since {@code hprof-conv} gives Android's dumps HotSpot's version. */
  public static Vm of(Header header, Classes classes) {
    if (!classes.named("java.lang.VMThread").isEmpty()) {
      return DALVIK;
    }
    boolean art =
        classes.named("java.lang.Object").stream()
            .anyMatch(type -> type.field("shadow$_klass_") != null);
    return art || header.isAndroid() ? ART : HOTSPOT;
  }

  public boolean isAndroid() {
    return this != HOTSPOT;
  }
}
