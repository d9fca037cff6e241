package dev.heapql.cli.explorer;

import dev.heapql.ProgressListener;
import dev.heapql.cli.page.Html;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The stages of the index that are being built, for the pages that wait for them. */
public final class IndexProgress implements ProgressListener {
  private final Map<String, Double> fractionByStage = new LinkedHashMap<>();

  @Override
  public synchronized void progress(String stage, double fraction) {
    if (fraction < 1) {
      fractionByStage.put(stage, fraction);
    } else {
      fractionByStage.remove(stage);
    }
  }

  /** The stage that started last is the one that the others wait for. */
  synchronized void writeTo(Html html) {
    Optional<Map.Entry<String, Double>> current =
        fractionByStage.entrySet().stream().reduce((earlier, later) -> later);
    html.in(
        "p.waiting",
        () ->
            current.ifPresentOrElse(
                stage ->
                    html.add("progress", "", "value", stage.getValue().toString())
                        .text(
                            "Building the index: "
                                + stage.getKey()
                                + ", "
                                + (int) (100 * stage.getValue())
                                + "%"),
                () -> html.add("progress", "").text("Running the query")));
  }
}
