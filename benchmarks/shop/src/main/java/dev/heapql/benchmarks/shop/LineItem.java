package dev.heapql.benchmarks.shop;

import com.fasterxml.jackson.annotation.JsonIgnore;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;

/** So many of one product, in a purchase. */
@Entity
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class LineItem {
  @Id public long id;
  @ManyToOne @JsonIgnore public Purchase purchase;
  @ManyToOne public Product product;
  public int quantity;
}
