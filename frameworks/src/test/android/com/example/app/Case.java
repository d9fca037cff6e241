package com.example.app;

/**
 * An Activity that does one thing, and leaks only if it has a {@link Leak}. What leaks is the
 * Activity, one of its views, or an instance of a class that is nested in it.
 */
public interface Case {
  /** Runs when the Activity is on screen. */
  void play() throws Exception;

  /** Whether it is left on screen. Otherwise it is destroyed. */
  default boolean stays() {
    return false;
  }
}
