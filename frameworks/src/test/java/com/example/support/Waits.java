package com.example.support;

import java.util.Arrays;
import java.util.function.BooleanSupplier;

/** Lets a program reach the state in which it is to be dumped. */
public final class Waits {
  private Waits() {}

  public static void until(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(20);
    }
  }

  /** Waits until so many threads are blocked or parked within a method of this name. */
  public static void untilThreadsWaitIn(String method, int threads) throws InterruptedException {
    until(
        () ->
            Thread.getAllStackTraces().entrySet().stream()
                    .filter(each -> each.getKey().getState() != Thread.State.RUNNABLE)
                    .filter(
                        each ->
                            Arrays.stream(each.getValue())
                                .anyMatch(frame -> frame.getMethodName().equals(method)))
                    .count()
                >= threads);
  }
}
