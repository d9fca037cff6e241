package dev.heapql.benchmarks.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.math.BigDecimal;

/** Something that the shop sells. */
@Entity
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class Product {
  @Id public long id;
  public String name;
  public BigDecimal price;
}
