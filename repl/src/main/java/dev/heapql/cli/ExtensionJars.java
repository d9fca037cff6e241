package dev.heapql.cli;

import dev.heapql.Extension;
import dev.heapql.cli.run.Failure;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;

/**
 * Finds the extensions in the jars that the user names. Nothing is searched for without them, as
 * that would open every jar of the distribution in every run.
 */
final class ExtensionJars {
  private ExtensionJars() {}

  /** The jars share a class loader, so some may be only libraries for the others. */
  static List<Extension> load(List<Path> jars) {
    if (jars.isEmpty()) {
      return List.of();
    }
    URL[] urls = jars.stream().map(ExtensionJars::urlOf).toArray(URL[]::new);
    ClassLoader loader = new URLClassLoader(urls, Extension.class.getClassLoader());
    List<Extension> extensions = new ArrayList<>();
    try {
      ServiceLoader.load(Extension.class, loader).forEach(extensions::add);
    } catch (ServiceConfigurationError | LinkageError e) {
      String cause = e.getCause() == null ? "" : ": " + e.getCause();
      throw Failure.unreadable("cannot load an extension: " + e.getMessage() + cause);
    }
    if (extensions.isEmpty()) {
      throw Failure.usage(
          "there is no extension in " + (jars.size() == 1 ? jars.get(0) : jars),
          "A jar lists its extensions in META-INF/services/" + Extension.class.getName() + ".");
    }
    return extensions;
  }

  /** Opens the jar first, since a class loader passes over one that it cannot read. */
  private static URL urlOf(Path jar) {
    try {
      new JarFile(jar.toFile()).close();
      return jar.toUri().toURL();
    } catch (IOException e) {
      throw Failure.cannot("read the extension " + jar, e);
    }
  }
}
