package dev.heapql.examples;

import static dev.heapql.Column.Type.BYTES;
import static dev.heapql.Column.Type.NUMBER;
import static dev.heapql.Column.Type.OBJECT;
import static dev.heapql.Column.Type.TEXT;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import dev.heapql.Column;
import dev.heapql.ContainerLayout;
import dev.heapql.Extension;
import dev.heapql.Row;
import dev.heapql.Session;
import dev.heapql.Signature;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An extension for the sample dump's shop, with one declaration of each kind. The manual quotes it.
 */
public final class ShopExtension implements Extension {
  @Override
  public void register(Registrar registrar) {
    registrar.function(
        Signature.of("domain_of", "What follows the @ of an email address.")
            .withParameter("email", TEXT)
            .withExample("select distinct domain_of(email) from Customer")
            .withParallel(true),
        TEXT,
        arguments -> requireNonNull(arguments.getString("email")).replaceFirst(".*@", ""));

    registrar.aggregate(
        Signature.of("joined", "The texts, with commas between them.").withParameter("text", TEXT),
        TEXT,
        mapping(arguments -> arguments.getString("text"), joining(", ")));

    registrar.source(
        Signature.of("big_orders", "The orders above a total.").withParameter("least", NUMBER),
        List.of(new Column("object", OBJECT), new Column("id", TEXT), new Column("bytes", BYTES)),
        ShopExtension::bigOrders);

    registrar.container(ContainerLayout.map("com.example.shop.ImageCache").wrapping("thumbnails"));
  }

  private static Stream<List<Object>> bigOrders(Session session, Row arguments) {
    Map<String, Double> parameters = Map.of("least", arguments.getDouble("least"));
    return session
        .query("select o, id, retained from Order o where total > $least", parameters)
        .stream()
        .map(row -> Arrays.asList(row.get(0), row.get(1), row.get(2)));
  }
}
