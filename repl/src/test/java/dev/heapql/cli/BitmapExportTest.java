package dev.heapql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BitmapExportTest {
  @TempDir Path folder;

  @Test
  void writesEveryPictureAndThenLeavesThemAlone() throws IOException {
    Run run = Run.onSample("--export-bitmaps", folder.toString());

    assertThat(run.output()).isEmpty();
    assertThat(run.err()).contains("lacks the pixels of 1 of 6", "Wrote 5 pictures");
    Path largest;
    try (Stream<Path> files = Files.list(folder)) {
      largest =
          files.filter(file -> file.toString().endsWith("-96x96.png")).findAny().orElseThrow();
    }
    BufferedImage disc = ImageIO.read(largest.toFile());
    assertThat(disc.getRGB(0, 0)).isEqualTo(0xFFFFFFFF).isNotEqualTo(disc.getRGB(48, 48));

    assertThat(Run.onSample("--export-bitmaps", folder.toString()).code()).isZero();
    Files.writeString(largest, "mine");
    assertThat(Run.onSample("--export-bitmaps", folder.toString()).error(3))
        .contains(largest + ": a file is in the way");
    assertThat(largest).hasContent("mine");
  }

  @Test
  void needsOneDump() {
    assertThat(Run.of("--export-bitmaps", folder.toString()).error(2))
        .contains("takes one dump, not 0");
  }
}
