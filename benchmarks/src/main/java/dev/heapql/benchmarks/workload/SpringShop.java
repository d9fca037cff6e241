package dev.heapql.benchmarks.workload;

/**
 * A real framework application: Spring Boot on Tomcat, after it has served each of its customers
 * over HTTP. The heap is made by the frameworks: Tomcat's sessions, a Hibernate persistence context
 * in each, Jackson's trees in a Caffeine cache, and the tables of H2.
 */
final class SpringShop {
  private static final int CUSTOMERS = 8000;

  /** Of the module in {@code benchmarks/shop}, which only this workload's JVM can load. */
  private static final String APPLICATION = "dev.heapql.benchmarks.shop.ShopApplication";

  final Object context;

  SpringShop(Scale scale) {
    try {
      context =
          Class.forName(APPLICATION)
              .getMethod("serve", int.class, Object.class)
              .invoke(null, scale.of(CUSTOMERS), new Needle());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("the shop could not be run", e);
    }
  }
}
