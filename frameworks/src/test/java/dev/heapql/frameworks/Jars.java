package dev.heapql.frameworks;

/** The coordinates of the servers and drivers that several tests run. */
final class Jars {
  static final String ACTUATOR = "org.springframework.boot:spring-boot-starter-actuator:3.5.16";
  static final String ACTUATOR_2 = "org.springframework.boot:spring-boot-starter-actuator:2.7.18";
  static final String BOOT_2 = "org.springframework.boot:spring-boot-starter-web:2.7.18";
  static final String BOOT_3 = "org.springframework.boot:spring-boot-starter-web:3.5.16";
  static final String[] BOOT_3_ON_UNDERTOW = {
    "org.springframework.boot:spring-boot-starter-json:3.5.16",
    "org.springframework.boot:spring-boot-starter-undertow:3.5.16",
    "org.springframework:spring-webmvc:6.2.12"
  };
  static final String CAFFEINE = "com.github.ben-manes.caffeine:caffeine:3.1.8";
  static final String CLOJURE = "org.clojure:clojure:1.12.3";

  /** It asks for a range of versions of JAXB, which takes in some that cannot be fetched. */
  static final String[] EHCACHE = {
    "org.ehcache:ehcache:3.11.1", "org.glassfish.jaxb:jaxb-runtime:2.3.9"
  };

  static final String H2 = "com.h2database:h2:2.3.232";
  static final String JDBC = "org.springframework.boot:spring-boot-starter-jdbc:3.5.16";
  static final String JETTY_12 = "org.eclipse.jetty.ee10:jetty-ee10-servlet:12.1.15";
  static final String JPA = "org.springframework.boot:spring-boot-starter-data-jpa:3.5.16";
  static final String NETTY_4_1 = "io.netty:netty-codec-http:4.1.138.Final";
  static final String NETTY_4_2 = "io.netty:netty-codec-http:4.2.7.Final";
  static final String POSTGRESQL = "org.postgresql:postgresql:42.7.8";
  static final String SPRING_SESSION = "org.springframework.session:spring-session-core:3.5.7";
  static final String TOMCAT_10 = "org.apache.tomcat.embed:tomcat-embed-core:10.1.48";

  private Jars() {}
}
