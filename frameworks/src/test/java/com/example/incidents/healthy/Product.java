package com.example.incidents.healthy;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.math.BigDecimal;

@Entity
public class Product {
  @Id public long id;
  public String name;
  public BigDecimal price;

  protected Product() {}

  Product(int id) {
    this.id = id;
    this.name = "Product " + id;
    this.price = BigDecimal.valueOf(199 + id, 2);
  }
}
