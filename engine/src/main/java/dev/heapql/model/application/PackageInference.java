package dev.heapql.model.application;

import dev.heapql.model.Snapshot;
import dev.heapql.model.application.CodeSources.Source;
import dev.heapql.model.classes.HeapClass;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Infers the application's packages from how the program was started, and where its classes came
 * from. It widens each to its domain, so as to take in the other jars by the same authors.
 */
final class PackageInference {
  private final Snapshot snapshot;
  private final Set<String> packages = new HashSet<>();

  private PackageInference(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  static Set<String> of(Snapshot snapshot) {
    PackageInference inference = new PackageInference(snapshot);
    inference.infer();
    return inference.packages;
  }

  private void infer() {
    EntryPoints entryPoints = new EntryPoints(snapshot);
    if (snapshot.vm().isAndroid()) {
      // An APK has its libraries inside, and the app's id need not be like the names of its
      // classes.
      packages.addAll(entryPoints.androidPackages());
      addAllUnknownCode();
      return;
    }
    List<Source> sources = CodeSources.of(snapshot);
    Optional<String> mainClass = entryPoints.mainClass();
    mainClass.ifPresent(name -> addMainClass(name, sources));
    for (Source source : sources) {
      boolean hasMainClass = mainClass.filter(source.classNames()::contains).isPresent();
      if (source.isBuiltHere() || hasMainClass) {
        addSource(source);
      }
    }
    if (packages.isEmpty()) {
      addAllUnknownCode();
    }
  }

  /** A well-known project is the application when it is what was started, as a Kafka broker is. */
  private void addMainClass(String mainClass, List<Source> sources) {
    String library = KnownCode.libraryOf(mainClass);
    if (library == null) {
      packages.add(KnownCode.domainOf(mainClass));
      return;
    }
    packages.add(
        sources.stream()
            .filter(source -> source.classNames().contains(mainClass) && !isFat(source))
            .flatMap(source -> source.classNames().stream())
            .filter(name -> library.equals(KnownCode.libraryOf(name)))
            .map(Packages::of)
            .reduce(Packages.of(mainClass), Packages::common));
  }

  private void addSource(Source source) {
    List<String> unknown = source.classNames().stream().filter(this::isUnknown).toList();
    if (unknown.isEmpty()) {
      addUnderLibrarysName(source);
    } else if (!isFat(source) || packages.isEmpty()) {
      unknown.forEach(name -> packages.add(KnownCode.domainOf(name)));
    }
  }

  /** For an application such as {@code org.springframework.samples.petclinic}. */
  private void addUnderLibrarysName(Source source) {
    String common =
        source.classNames().stream()
            .map(Packages::of)
            .reduce(Packages::common)
            .orElse(Packages.UNNAMED);
    String library = KnownCode.libraryOf(common);
    boolean isBelowLibrary = library != null && !library.equals(common);
    if (isBelowLibrary && source.isClassesOfArchive()) {
      packages.add(common);
    }
  }

  /** Whether libraries were unpacked into it. If known ones were, so may unknown ones have been. */
  private boolean isFat(Source source) {
    List<String> names = source.classNames();
    return !source.isClassesOfArchive()
        && names.stream().map(KnownCode::libraryOf).distinct().count() > 1;
  }

  private void addAllUnknownCode() {
    snapshot.classes().recorded().stream()
        .filter(type -> !type.isArray())
        .map(HeapClass::name)
        .filter(this::isUnknown)
        .forEach(name -> packages.add(KnownCode.domainOf(name)));
  }

  private boolean isUnknown(String className) {
    return KnownCode.libraryOf(className) == null
        && !KnownCode.isRelocated(className)
        && !KnownCode.isProxy(className);
  }
}
