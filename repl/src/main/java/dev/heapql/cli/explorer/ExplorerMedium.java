package dev.heapql.cli.explorer;

import dev.heapql.cli.page.Destination;
import dev.heapql.cli.page.Medium;
import dev.heapql.cli.text.Units;
import java.util.Optional;

/** Pages with a server behind them: all that they name is a link. */
final class ExplorerMedium implements Medium {
  @Override
  public Optional<String> linkTo(Destination destination) {
    return Optional.of(urlOf(destination).toString());
  }

  static Url urlOf(Destination destination) {
    if (destination instanceof Destination.OfObject object) {
      return Url.ofObject("object", object.address());
    } else if (destination instanceof Destination.Subtree subtree) {
      return Url.ofObject("map", subtree.address());
    } else if (destination instanceof Destination.Clearing clearing) {
      return Url.ofObject("cleared", clearing.source())
          .with("field", clearing.field())
          .with(ClearingPage.TARGET, Units.address(clearing.target()));
    } else if (destination instanceof Destination.Instances instances) {
      return Url.of("instances").with("class", instances.className());
    }
    return Url.of("query").with(Url.QUERY, ((Destination.Answer) destination).query());
  }

  @Override
  public Optional<String> commandFor(String query) {
    return Optional.empty();
  }

  @Override
  public String published(String text) {
    return text;
  }

  @Override
  public boolean previewsObjects() {
    return true;
  }
}
