package dev.heapql.model.application;

import dev.heapql.ErrorCode;
import dev.heapql.hprof.BasicType;
import dev.heapql.model.Conclusion;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.work.InputError;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/** The classes that are the application's own: those of the packages given, or else inferred. */
public final class ApplicationCode {
  private final Packages packages;
  private final boolean isGiven;
  private final Classes classes;
  private final PerClass<Boolean> members;

  private ApplicationCode(Snapshot snapshot) {
    List<String> given = snapshot.options().applicationPackages();
    this.packages =
        new Packages(
            given.isEmpty() ? inferredPackages(snapshot).in(snapshot).lines().toList() : given);
    this.isGiven = !given.isEmpty();
    this.classes = snapshot.classes();
    this.members = snapshot.classes().table(this::decide);
  }

  public static ApplicationCode of(Snapshot snapshot) {
    return snapshot.withSecrets().part(ApplicationCode.class, ApplicationCode::new);
  }

  /** A line for each package. Another mapping would spell them otherwise. */
  public static Conclusion inferredPackages(Snapshot snapshot) {
    return new Conclusion(
        "packages" + snapshot.options().names().fingerprint(),
        whole ->
            PackageInference.of(whole).stream()
                .sorted()
                .map(name -> name + "\n")
                .collect(Collectors.joining()));
  }

  /** Rejects a package without a class, as a typo would otherwise just move the blame. */
  public static void checkPackages(List<String> given, Classes classes) {
    for (String name : given) {
      Packages one = new Packages(List.of(name));
      if (classes.names().stream().noneMatch(one::cover)) {
        throw new InputError(
            ErrorCode.UNKNOWN_CLASS,
            "the dump has no class in the application's package '" + name + "'");
      }
    }
  }

  /** A lambda counts with the class that it is in, and a generated proxy with its superclass. */
  public boolean contains(HeapClass type) {
    return members.of(type);
  }

  /** Whether the application's authors wrote a class of this name, which is not so of a proxy. */
  public boolean containsClassNamed(String className) {
    String own = packages.nearestTo(className);
    if (own == null || KnownCode.isProxy(className)) {
      return false;
    }
    // The longer name decides: com.acme.json may be a known library, within the user's com.acme.
    String library = KnownCode.libraryOf(className);
    return (library == null || library.length() <= own.length())
        && !KnownCode.isRelocated(className.substring(own.length()));
  }

  /**
   * For Clojure, whose code is compiled as it is loaded, so that no dump tells where it is from.
   */
  public boolean containsNamespace(String namespace) {
    String className = namespace.replace('-', '_') + "$fn";
    return containsClassNamed(className) || (!isGiven && KnownCode.libraryOf(className) == null);
  }

  /** Tells apart the indexes that were built with different classes as the application's. */
  public String fingerprint() {
    CRC32 checksum = new CRC32();
    checksum.update(isGiven ? 1 : 0);
    classes.all().forEach(type -> checksum.update(contains(type) ? 1 : 0));
    return "-" + Long.toHexString(checksum.getValue());
  }

  /** The outermost of its packages, in order. The unnamed package is the empty string. */
  public List<String> packages() {
    return packages.outermost();
  }

  private boolean decide(HeapClass type) {
    HeapClass superclass = type.superclass();
    if (superclass != null && !type.isArray() && KnownCode.isProxy(type.name())) {
      return contains(superclass);
    }
    String element = type.name().replace("[]", "");
    return type.record() != null && !isPrimitive(element) && containsClassNamed(element);
  }

  private static boolean isPrimitive(String name) {
    for (BasicType type : BasicType.values()) {
      if (type.javaName().equals(name)) {
        return true;
      }
    }
    return false;
  }
}
