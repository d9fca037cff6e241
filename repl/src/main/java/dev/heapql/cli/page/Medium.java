package dev.heapql.cli.page;

import java.util.Optional;

/** What differs between a page that stands alone, and one with a server behind it. */
public interface Medium {
  /** Where a reader can see more of something, if anywhere. */
  Optional<String> linkTo(Destination destination);

  /** A command line that runs a query as this page did, if the reader needs one. */
  Optional<String> commandFor(String query);

  /** A query, note or doubt as it may be shown. */
  String published(String text);

  /** Whether an object comes with its text, beside its class and address. */
  boolean previewsObjects();
}
