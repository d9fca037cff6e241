package com.example.incidents.ehcache;

import com.example.support.Dumps;
import java.io.IOException;
import org.ehcache.Cache;
import org.ehcache.config.builders.CacheConfigurationBuilder;
import org.ehcache.config.builders.CacheManagerBuilder;
import org.ehcache.config.builders.ResourcePoolsBuilder;

/** An Ehcache that has 30,000 quotes, and room for as many as the argument says. */
public final class QuoteStore {
  static Cache<Integer, String> quotes;

  private QuoteStore() {}

  public static void main(String[] args) throws IOException {
    quotes =
        CacheManagerBuilder.newCacheManagerBuilder()
            .build(true)
            .createCache(
                "quotes",
                CacheConfigurationBuilder.newCacheConfigurationBuilder(
                    Integer.class,
                    String.class,
                    ResourcePoolsBuilder.heap(Long.parseLong(args[0]))));
    for (int id = 0; id < 30_000; id++) {
      quotes.put(id, ("Quote " + id).repeat(70));
    }
    Dumps.dumpAndExit();
  }
}
