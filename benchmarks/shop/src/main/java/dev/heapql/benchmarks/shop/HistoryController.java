package dev.heapql.benchmarks.shop;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.servlet.http.HttpSession;
import java.time.Duration;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/**
 * Serves a customer's purchases. The persistence context that loaded them stays open in the HTTP
 * session, and their JSON tree stays in a cache.
 */
@RestController
class HistoryController {
  private static final String PURCHASES =
      "from Purchase p join fetch p.items i join fetch i.product where p.customer = :customer";

  final Cache<Long, ArrayNode> histories =
      Caffeine.newBuilder().expireAfterAccess(Duration.ofHours(1)).build();

  private final EntityManagerFactory database;
  private final ObjectMapper json;

  HistoryController(EntityManagerFactory database, ObjectMapper json) {
    this.database = database;
    this.json = json;
  }

  @GetMapping("/customers/{id}/purchases")
  ArrayNode history(@PathVariable("id") long customer, HttpSession session) {
    EntityManager context = database.createEntityManager();
    session.setAttribute("persistenceContext", context);
    return histories.get(customer, unused -> json.valueToTree(purchases(context, customer)));
  }

  /** The end of the transaction returns the connection to the pool, and keeps the entities. */
  private static List<Purchase> purchases(EntityManager context, long customer) {
    context.getTransaction().begin();
    List<Purchase> purchases =
        context
            .createQuery(PURCHASES, Purchase.class)
            .setParameter("customer", customer)
            .getResultList();
    context.getTransaction().commit();
    return purchases;
  }
}
