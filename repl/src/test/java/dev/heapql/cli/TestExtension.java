package dev.heapql.cli;

import static dev.heapql.Column.Type.NUMBER;
import static dev.heapql.Column.Type.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heapql.Extension;
import dev.heapql.Signature;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** An extension that can pack itself into a jar. */
public final class TestExtension implements Extension {
  @Override
  public void register(Registrar registrar) {
    registrar.function(
        Signature.of("shout", "The text, said loudly.").withParameter("text", TEXT),
        TEXT,
        arguments -> arguments.getString("text") + "!");
    registrar.function(
        Signature.of("size_of", "The size of a file.").withParameter("file", TEXT),
        NUMBER,
        arguments -> new File(arguments.getString("file")).length());
  }

  static String jarIn(Path folder) throws IOException {
    return jarListing(TestExtension.class.getName(), folder);
  }

  /** A jar that has this class, and claims to have the given one. */
  static String jarListing(String service, Path folder) throws IOException {
    Path jar = Files.createTempFile(folder, "my extension", ".jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        InputStream code = TestExtension.class.getResourceAsStream("TestExtension.class")) {
      out.putNextEntry(new JarEntry("META-INF/services/" + Extension.class.getName()));
      out.write(service.getBytes(UTF_8));
      out.putNextEntry(new JarEntry("dev/heapql/cli/TestExtension.class"));
      code.transferTo(out);
    }
    return jar.toString();
  }
}
