package dev.heapql.regex;

/** A pattern's progress through one text. The methods are those of Java's matcher. */
interface Search {
  boolean matches();

  boolean find();

  /** Negative if the group took no part in the match. */
  int start(int group);

  int end(int group);
}
