package com.example.incidents.prices;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.UUID;
import org.springframework.stereotype.Service;

@Service
class PriceService {
  record QuoteKey(String customer, String sku, Instant asked) {}

  record Quote(UUID id, BigDecimal price, LocalDate validUntil, String terms) {}

  private final Cache<QuoteKey, Quote> quotes = Caffeine.newBuilder().build();

  Quote quote(String customer, String sku) {
    return quotes.get(new QuoteKey(customer, sku, Instant.now()), PriceService::calculate);
  }

  private static Quote calculate(QuoteKey key) {
    int hash = key.hashCode();
    return new Quote(
        new UUID(hash, key.sku().hashCode()),
        BigDecimal.valueOf(Math.floorMod(hash, 50_000), 2),
        LocalDate.of(2024, 1, 1).plusDays(Math.floorMod(hash, 30)),
        "Net 30 days for " + key.customer() + " on " + key.sku());
  }
}
