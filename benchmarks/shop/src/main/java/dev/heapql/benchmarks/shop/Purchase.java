package dev.heapql.benchmarks.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;

/** One order of a customer. */
@Entity
@Table(indexes = @Index(columnList = "customer"))
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class Purchase {
  @Id public long id;
  public long customer;
  public String reference;
  public Instant placed;

  @OneToMany(mappedBy = "purchase")
  public List<LineItem> items;
}
