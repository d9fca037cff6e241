package com.example.incidents.clojure;

import clojure.java.api.Clojure;
import clojure.lang.IFn;
import com.example.support.Dumps;
import java.io.IOException;

/** A Clojure service that grows, by its argument, in an atom or in a memoized function. */
public final class Recommender {
  private static final String SOURCE =
      """
      (ns shop.recommend)

      (def events (atom []))

      (defn track [user]
        (swap! events conj {:user user :page (str "/products/" user) :agent (apply str (repeat 20 "Mozilla "))}))

      (def similar
        (memoize (fn [user] (mapv #(str "product-" user "-" %) (range 6)))))
      """;

  private Recommender() {}

  public static void main(String[] args) throws IOException {
    Clojure.var("clojure.core", "load-string").invoke(SOURCE);
    IFn handler = Clojure.var("shop.recommend", args[0]);
    for (long user = 0; user < 80_000; user++) {
      handler.invoke(user);
    }
    Dumps.dumpAndExit();
  }
}
