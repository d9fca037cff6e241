package dev.heapql.query.types;

/**
 * The names that the values of an expression are made of. A constant that is compared with such an
 * expression can be checked against the dump, so that a misspelt one is no empty result.
 */
public enum Vocabulary {
  /** Any value at all. */
  OPEN,
  /** The exact class of some object. */
  CLASS_OF_OBJECT,
  /** A class of this dump or of the baseline, which is text because it may be gone. */
  CLASS_ACROSS_DUMPS,
  /** The full name of a class. */
  CLASS_NAME,
  SIMPLE_CLASS_NAME,
  PACKAGE,
  /** The name of a field, or a label such as {@code [3]}. */
  FIELD,
  /** A {@code Class.field}, or the description of a root. */
  HOLDER,
  /** A holder in this dump or in the baseline. */
  HOLDER_ACROSS_DUMPS,
  /** References as a trace spells them, with arrows between them. */
  REFERENCES,
  /** The object of a row of {@code leaks()}. A test of its class also asks for folded leaks. */
  LEAKED_OBJECT,
  /** The name of a row of {@code info()}. */
  FACT
}
