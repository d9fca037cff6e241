/** The parser of HeapQL, with its own copy of ANTLR's runtime. It is no API. */
module dev.heapql.grammar {
  requires static org.jspecify;

  exports dev.heapql.grammar to
      dev.heapql;
}
