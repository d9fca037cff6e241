package com.example.support;

import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** A Spring Boot application that runs on a free port of the loopback address. */
public record Boot(ConfigurableApplicationContext context) {
  public static Boot start(Class<?> application, String... properties) {
    return new Boot(
        new SpringApplicationBuilder(application)
            .properties(
                "server.address=127.0.0.1",
                "server.port=0",
                "server.tomcat.basedir=" + Dumps.folder().resolve("tomcat"))
            .properties(properties)
            .run());
  }

  public Client client() {
    return new Client(
        context.getEnvironment().getRequiredProperty("local.server.port", Integer.class));
  }

  public <T> T bean(Class<T> type) {
    return context.getBean(type);
  }
}
