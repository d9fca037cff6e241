package dev.heapql.gclog;

/**
 * A line of a log.
 *
 * @param file the name of its file, without the folder
 * @param line its number in that file, from 1
 */
public record Place(String file, long line) {
  @Override
  public String toString() {
    return "line " + line + " of " + file;
  }
}
