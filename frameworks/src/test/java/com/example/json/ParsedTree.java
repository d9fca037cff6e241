package com.example.json;

import com.example.support.Dumps;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;

/** Keeps Jackson's tree of the JSON in its argument. */
public final class ParsedTree {
  static JsonNode tree;

  private ParsedTree() {}

  public static void main(String[] args) throws IOException {
    tree = new ObjectMapper().readTree(args[0]);
    Dumps.dumpAndExit();
  }
}
