package com.example.incidents.export;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.math.BigDecimal;

@Entity
public class Invoice {
  @Id long id;
  String customer;
  BigDecimal total;

  @Column(length = 1_000)
  String notes;
}
